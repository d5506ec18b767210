//! The toolkit and the three problems, as real processes.

mod alone;
mod bench;
mod bundler;
mod bundles;
mod checkers;
mod confirmation;
mod contests;
mod explain;
mod generated;
mod import;
mod input_forms;
mod itertools_sweep;
mod kept;
mod languages;
#[cfg(unix)]
mod leftovers;
mod library;
mod limits;
mod listen;
#[cfg(unix)]
mod losses;
mod new;
mod released;
mod source_files;
mod stored;
mod stress;
mod stress_report;
mod support;
mod test;
mod trust;
mod validator;
mod verdicts;

/// These are compiled on their own. They are named here so that the linters see them.
#[allow(dead_code)]
mod programs {
    mod mistakes;
    mod unruly;
}
