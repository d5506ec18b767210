fn main() {
    boj_core::run(tetromino::textbook::solve);
}
