fn main() {
    boj_core::run(domino::textbook::solve);
}
