fn main() {
    boj_core::run(domino::solve);
}
