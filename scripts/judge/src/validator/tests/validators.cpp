// Small validators for the tests. They share one program, so that it is compiled only once.
// The environment variable VALIDATOR names the one to run.
#include "testlib.h"
using namespace std;

int count_line(int high) {
    int count = inf.readInt(1, high, "count");
    inf.readEoln();
    return count;
}

pair<int, int> edge_line(int n) {
    int u = inf.readInt(1, n, "u");
    inf.readSpace();
    int v = inf.readInt(1, n, "v");
    inf.readEoln();
    return {u, v};
}

vector<pair<int, int>> graph(int& n) {
    n = inf.readInt(2, 500, "n");
    inf.readSpace();
    vector<pair<int, int>> edges(count_line(3000));
    for (auto& edge : edges) edge = edge_line(n);
    return edges;
}

vector<int> numbers(int most, int high) {
    vector<int> values = inf.readInts(count_line(most), 1, high, "value");
    inf.readEoln();
    return values;
}

void no_loops() {
    int n;
    for (auto [u, v] : graph(n)) ensuref(u != v, "a loop at %d", u);
}

void ordered_pairs() {
    int n;
    for (auto [u, v] : graph(n)) ensuref(u < v, "%d is not below %d", u, v);
}

void no_cycle() {
    int n;
    auto edges = graph(n);
    vector<vector<int>> after(n + 1);
    vector<int> waiting(n + 1), ready;
    for (auto [u, v] : edges) after[u].push_back(v), waiting[v]++;
    for (int v = 1; v <= n; v++)
        if (waiting[v] == 0) ready.push_back(v);
    for (size_t i = 0; i < ready.size(); i++)
        for (int v : after[ready[i]])
            if (--waiting[v] == 0) ready.push_back(v);
    ensuref(int(ready.size()) == n, "a cycle");
}

void tree() {
    int n = count_line(1000);
    vector<int> parent(n + 1);
    for (int i = 1; i < n; i++) {
        auto [u, v] = edge_line(n);
        while (parent[u]) u = parent[u];
        while (parent[v]) v = parent[v];
        ensuref(u != v, "a cycle");
        parent[u] = v;
    }
}

void distinct() {
    vector<int> values = numbers(2000, 2000);
    ensure(set<int>(values.begin(), values.end()).size() == values.size());
}

void sorted_values() {
    vector<int> values = numbers(2000, 1000000000);
    for (size_t i = 1; i < values.size(); i++) ensuref(values[i - 1] < values[i], "not sorted");
}

// The sum is checked after the end of the input.
void sum_over_cases() {
    size_t total = 0;
    for (int cases = inf.readInt(1, 1000, "cases"); inf.readEoln(), cases > 0; cases--) {
        int n = count_line(5000);
        total += inf.readInts(n, 1, 9).size();
    }
    inf.readEof();
    ensuref(total <= 5000, "the sum is %zu", total);
}

void grid() {
    int rows = inf.readInt(1, 40, "rows");
    inf.readSpace();
    int columns = count_line(70);
    for (int row = 0; row < rows; row++) ensure(int(inf.readLine("[.#]+").size()) == columns);
}

void commands() {
    for (int count = count_line(1000); count > 0; count--) {
        string line = inf.readLine("[^]+", "command");
        ensure(line == "push 10" || line == "pop");
    }
}

void closing_line() {
    while (inf.readLine("END|[a-z]{1,30}") != "END") {
    }
}

void until_eof() {
    while (!inf.seekEof()) {
        inf.readStrictDouble(-1.5, 2.25, 2, 2);
        inf.readSpace();
        inf.readToken("[A-C]{2}\\.[0-9]?(x|yz)");
        inf.readEoln();
    }
}

void impossible() {
    count_line(100);
    inf.readEof();
    ensuref(false, "never");
}

// The real testlib would read "5:" as one token.
void glued_tokens() {
    inf.readInt(1, 9);
    inf.readChar(':');
}

// The real testlib gives all the letters to the first part.
void greedy_pattern() { inf.readLine("[ab]+b"); }

void throws() { stoi(inf.readLine("[a-z]{1,9}")); }

void empty_line() {
    count_line(9);
    inf.readEoln();
    count_line(9);
}

void rare_calls() {
    int count = inf.readInt(1, 60, "count");
    inf.unreadChar(inf.readChar());
    ensure(inf.curChar() == '\n');
    inf.readEoln();
    for (string digit : inf.readTokens(count, "[0-9]", "digit"))
        ensuref(pair<int, int>{stringToLongLong(inf, digit), 0}.first < 10, "not a digit");
    inf.readEoln();
}

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    const pair<string_view, void (*)()> validators[] = {
        {"no_loops", no_loops},
        {"ordered_pairs", ordered_pairs},
        {"no_cycle", no_cycle},
        {"tree", tree},
        {"distinct", distinct},
        {"sorted_values", sorted_values},
        {"sum_over_cases", sum_over_cases},
        {"grid", grid},
        {"commands", commands},
        {"closing_line", closing_line},
        {"until_eof", until_eof},
        {"impossible", impossible},
        {"glued_tokens", glued_tokens},
        {"greedy_pattern", greedy_pattern},
        {"throws", throws},
        {"empty_line", empty_line},
        {"rare_calls", rare_calls},
    };
    for (auto [name, validate] : validators)
        if (name == getenv("VALIDATOR")) validate();
    inf.readEof();
}
