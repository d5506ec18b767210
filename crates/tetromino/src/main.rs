fn main() {
    boj_core::run(tetromino::solve);
}
