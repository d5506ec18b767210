//! The toolkit and the three problems, as real processes.

mod bench;
mod bundler;
mod bundles;
mod explain;
mod input_forms;
mod itertools_sweep;
mod mutations;
mod new;
mod stress;
mod support;
mod test;

/// These are compiled on their own. They are named here so that the linters see them.
#[allow(dead_code)]
mod programs {
    mod mistakes;
    mod unruly;
}
