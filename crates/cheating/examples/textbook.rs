fn main() {
    boj_core::run(cheating::textbook::solve);
}
