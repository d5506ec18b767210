fn main() {
    boj_core::run(cheating::augmenting::solve);
}
