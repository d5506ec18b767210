fn main() {
    boj_core::run(cheating::solve);
}
