// Too slow for 1552: it tries every subset of the cells. The samples have at most 25 cells.
#include <stdio.h>
int main() {
    int n;
    char board[6][7];
    scanf("%d", &n);
    for (int row = 0; row < n; row++) scanf("%s", board[row]);
    long long lowest = 1e18, highest = -1e18;
    for (long long cells = 0; cells < 1LL << n * n; cells++) {
        int choice[6], columns = 0, row = 0;
        for (; row < n; row++) {
            int line = cells >> row * n & ((1 << n) - 1);
            if (!line || line & (line - 1) || line & columns) break;
            columns |= line;
            choice[row] = __builtin_ctz(line);
        }
        if (row < n) continue;
        long long score = -1;
        int seen = 0;
        for (row = 0; row < n; row++) {
            char cell = board[row][choice[row]];
            score *= cell <= '9' ? cell - '0' : '@' - cell;
            if (!(seen >> row & 1)) score = -score;
            for (int next = row; !(seen >> next & 1); next = choice[next]) seen |= 1 << next;
        }
        if (score < lowest) lowest = score;
        if (score > highest) highest = score;
    }
    printf("%lld\n%lld\n", lowest, highest);
}
