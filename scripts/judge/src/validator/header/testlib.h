// The calls of testlib that validators make. README.md, one folder up, explains the idea.
//
//     validator write           follows the plan on standard input, and prints an input and a trace
//     validator read TIDYING    checks the input on standard input
#ifndef _TESTLIB_H_  // The real header has this guard too. So it stays hidden, if it is nearby.
#define _TESTLIB_H_

#if !__has_include(<string_view>)
#error "this compiler is too old for C++17. Install g++ 7 or later"
#endif

// Validators count on all of these, because the real header includes them.
#include <cctype>
#include <csignal>
#include <cstdarg>
#include <cstdint>
#include <cstring>
#include <functional>
#include <iostream>
#include <limits>
#include <map>
#include <set>
#include <sstream>
#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

#include "reader.h"
#include "writer.h"

#define JUDGE_QUOTE(text) #text
#define JUDGE_SYMBOL(prefix, name) JUDGE_QUOTE(prefix) name
// The last parameter of a read is the line of the call, which the compiler fills in.
#define JUDGE_LINE int line = __builtin_LINE()
#define JUDGE_PLACE Text name = "", JUDGE_LINE
// Declares `text`, which is `form` with the function's further arguments, as printf would give it.
#define JUDGE_FORMAT(text, form)                          \
    static char text[1 << 16];                            \
    va_list arguments;                                    \
    va_start(arguments, form);                            \
    std::vsnprintf(text, sizeof text, form, arguments);   \
    va_end(arguments)

namespace judge {

// Another name for `main`, which fits whether or not `main` has parameters.
int validator_main(int, char**) __asm__(JUDGE_SYMBOL(__USER_LABEL_PREFIX__, "main"));

// Calls `main` again, to see its exit status. The call from that second `main` returns at once.
inline void take_over(int argc, char** argv) {
    if (stream) return;
#ifdef _WIN32
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
#endif
    std::string given;
    static char piece[1 << 16];
    while (size_t count = std::fread(piece, 1, sizeof piece, stdin)) given.append(piece, count);
    if (argc == 3)
        stream = new Reader(given, Tidying(std::atoi(argv[2])));
    else
        stream = new Writer(given);
    // A failed `assert`, or an exception as from `stoi`, still gives a trace.
    std::signal(SIGABRT, [](int) { stop(End::Unknown); });
    int status = validator_main(1, argv);
    stop(status == 0 && stream->has_read_eof ? End::Valid : End::Unknown);
}

template <class Condition>
void check(int line, const Condition& holds, const char* form, ...) {
    if (!holds) {
        JUDGE_FORMAT(reason, form);
        stop(End::Refused, reason);
    }
    stream->checks++;
    stream->passed[line % 1024] = true;
}

template <class Value, class Read>
std::vector<Value> read_many(int count, Read read) {
    if (count < 0) stop(End::Refused, "a count is negative");
    std::vector<Value> values;
    for (int i = 0; i < count; i++) {
        if (i > 0) stream->character(' ');
        values.push_back(read());
    }
    return values;
}

struct Input {
    Number readLong(Number low, Number high, JUDGE_PLACE) {
        return stream->integer(low, high, {name, line});
    }
    int readInt(int low, int high, JUDGE_PLACE) { return readLong(low, high, name, line); }
    int readInt(JUDGE_LINE) { return readLong(INT_MIN, INT_MAX, "", line); }
    Number readLong(JUDGE_LINE) { return readLong(LLONG_MIN, LLONG_MAX, "", line); }
    Word readUnsignedLong(Word low, Word high, JUDGE_PLACE) {
        if (low > LLONG_MAX) stop(End::Unknown);
        return readLong(low, std::min<Word>(high, LLONG_MAX), name, line);
    }
    std::vector<int> readInts(int count, int low, int high, JUDGE_PLACE) {
        return read_many<int>(count, [&] { return readInt(low, high, name, line); });
    }
    std::vector<Number> readLongs(int count, Number low, Number high, JUDGE_PLACE) {
        return read_many<Number>(count, [&] { return readLong(low, high, name, line); });
    }
    double readDouble(double low, double high, JUDGE_PLACE) {
        return stream->real(low, high, 0, INT_MAX, {name, line});
    }
    double readStrictDouble(double low, double high, int fewest, int most, JUDGE_PLACE) {
        return stream->real(low, high, fewest, most, {name, line});
    }

    std::string readToken(Text pattern = "[^]+", JUDGE_PLACE) {
        return stream->string(pattern, Extent::Token, {name, line});
    }
    std::string readLine(Text pattern = "[^]*", JUDGE_PLACE) {
        return stream->string(pattern, Extent::Line, {name, line});
    }
    std::string readWord(Text pattern = "[^]+", JUDGE_PLACE) { return readToken(pattern, name, line); }
    std::string readString(Text pattern = "[^]*", JUDGE_PLACE) { return readLine(pattern, name, line); }
    std::vector<std::string> readTokens(int count, Text pattern = "[^]+", JUDGE_PLACE) {
        return read_many<std::string>(count, [&] { return readToken(pattern, name, line); });
    }

    char readChar(char c) { return stream->character(c), c; }
    char curChar(JUDGE_LINE) { return stream->peek({"", line}); }
    char readChar(JUDGE_LINE) { return readChar(curChar(line)); }
    char nextChar(JUDGE_LINE) { return readChar(line); }
    void unreadChar(char c) { stream->unread(c); }
    char readSpace() { return readChar(' '); }
    void readEoln() { readChar('\n'); }
    void readEof() { stream->end_of_file(), stream->has_read_eof = true; }
    void skipBlanks() { stream->skip_blanks(); }
    bool eof(JUDGE_LINE) { return stream->is_at_eof({"eof", line}); }
    bool seekEof(JUDGE_LINE) { return skipBlanks(), eof(line); }
    bool eoln(JUDGE_LINE) { return stream->take_eoln({"eoln", line}); }
    void setTestCase(int) {}
};

}  // namespace judge

inline judge::Input inf;
enum TResult { _ok, _wa, _pe, _fail };

// With one list of arguments, a condition may have a comma, as in `pair<int, int>`.
#define ensuref(...) judge::check(__LINE__, __VA_ARGS__)
#define ensure(...) judge::check(__LINE__, bool(__VA_ARGS__), "%s is false", #__VA_ARGS__)
#define quitf(result, ...) (judge::check(__LINE__, false, __VA_ARGS__), std::abort())

inline void registerValidation(int argc, char** argv) { judge::take_over(argc, argv); }
inline void setTestCase(int) {}
inline void unsetTestCase() {}

inline long long stringToLongLong(judge::Input&, const std::string& token) {
    return judge::to_integer(token, "an integer");
}

inline std::string format(const char* form, ...) {
    JUDGE_FORMAT(text, form);
    return text;
}

template <class Value>
std::string vtos(const Value& value) {
    std::ostringstream text;
    text << value;
    return text.str();
}

template <class Value>
std::string toString(const Value& value) {
    return vtos(value);
}

#endif
