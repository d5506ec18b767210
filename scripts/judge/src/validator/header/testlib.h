// The calls of testlib that validators make. README.md, one folder up, explains the idea.
// `validator write` follows the plan on standard input. `validator read TIDYING` checks an input.
#ifndef _TESTLIB_H_  // The real header has this guard too. So it stays hidden, if it is nearby.
#define _TESTLIB_H_

#if !__has_include(<string_view>)
#error "this compiler is too old for C++17. Install g++ 7 or later"
#endif

// Validators count on all of these, because the real header includes them.
#include <algorithm>
#include <bitset>
#include <cctype>
#include <climits>
#include <cmath>
#include <csignal>
#include <cstdarg>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <iostream>
#include <limits>
#include <map>
#include <set>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>
#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

#define OUR_QUOTE(text) #text
#define OUR_SYMBOL(prefix, name) OUR_QUOTE(prefix) name
// The last parameter of a read is the line of the call, which the compiler fills in.
#define OUR_LINE int line = __builtin_LINE()
#define OUR_PLACE Text name = "", OUR_LINE

inline std::string format(const char* form, ...) {
    static char text[1 << 16];
    va_list arguments;
    va_start(arguments, form);
    std::vsnprintf(text, sizeof text, form, arguments);
    va_end(arguments);
    return text;
}

namespace backwards {

// Each of these uses only the ones above it.
#include "stream.h"
#include "patterns.h"
#include "reader.h"
#include "plan.h"
#include "rules.h"
#include "sites.h"
#include "writer.h"

// Another name for `main`, which fits whether or not `main` has parameters.
int validator_main(int, char**) __asm__(OUR_SYMBOL(__USER_LABEL_PREFIX__, "main"));

// Calls `main` again, to see its exit status. The call from that second `main` returns at once.
inline void take_over(int argc, char** argv) {
    if (stream) return;
#ifdef _WIN32
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
#endif
    std::string given;
    for (int c; (c = std::getchar()) != EOF;) given += char(c);
    if (argc == 3) stream = new Reader(given, Tidying(std::atoi(argv[2])));
    if (!stream) stream = new Writer(given);
    // A failed `assert`, or an exception as from `stoi`, still gives a trace.
    std::signal(SIGABRT, [](int) { stop(End::Unknown); });
    int status = validator_main(1, argv);
    stop(status == 0 && stream->has_read_eof ? End::Valid : End::Unknown);
}

template <class Condition, class... Message>
void check(int line, const Condition& holds, const Message&... message) {
    if (!holds) stop(End::Refused, ::format(message...));
    stream->checks++;
    stream->passed[line % stream->passed.size()] = true;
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
    Number readLong(Number low, Number high, OUR_PLACE) {
        return stream->integer(low, high, {name, line});
    }
    int readInt(int low, int high, OUR_PLACE) { return readLong(low, high, name, line); }
    int readInt(OUR_LINE) { return readLong(INT_MIN, INT_MAX, "", line); }
    Number readLong(OUR_LINE) { return readLong(LLONG_MIN, LLONG_MAX, "", line); }
    Word readUnsignedLong(Word low, Word high, OUR_PLACE) {
        if (low > LLONG_MAX) stop(End::Unknown);
        return readLong(low, std::min<Word>(high, LLONG_MAX), name, line);
    }
    std::vector<int> readInts(int count, int low, int high, OUR_PLACE) {
        return read_many<int>(count, [&] { return readInt(low, high, name, line); });
    }
    std::vector<Number> readLongs(int count, Number low, Number high, OUR_PLACE) {
        return read_many<Number>(count, [&] { return readLong(low, high, name, line); });
    }
    double readDouble(double low, double high, OUR_PLACE) {
        return stream->real(low, high, 0, INT_MAX, {name, line});
    }
    double readStrictDouble(double low, double high, int fewest, int most, OUR_PLACE) {
        return stream->real(low, high, fewest, most, {name, line});
    }

    std::string readToken(Text pattern = "[^]+", OUR_PLACE) {
        return stream->string(pattern, Extent::Token, {name, line});
    }
    std::string readLine(Text pattern = "[^]*", OUR_PLACE) {
        return stream->string(pattern, Extent::Line, {name, line});
    }
    auto readWord(Text pattern = "[^]+", OUR_PLACE) { return readToken(pattern, name, line); }
    auto readString(Text pattern = "[^]*", OUR_PLACE) { return readLine(pattern, name, line); }
    std::vector<std::string> readTokens(int count, Text pattern = "[^]+", OUR_PLACE) {
        return read_many<std::string>(count, [&] { return readToken(pattern, name, line); });
    }

    char readChar(char c) { return stream->character(c), c; }
    char curChar(OUR_LINE) { return stream->peek({"", line}); }
    char readChar(OUR_LINE) { return readChar(curChar(line)); }
    char nextChar(OUR_LINE) { return readChar(line); }
    void unreadChar(char c) { stream->unread(c); }
    char readSpace() { return readChar(' '); }
    void readEoln() { readChar('\n'); }
    void readEof() { stream->end_of_file(), stream->has_read_eof = true; }
    void skipBlanks() { stream->skip_blanks(); }
    bool eof(OUR_LINE) { return stream->is_at_eof({"eof", line}); }
    bool seekEof(OUR_LINE) { return skipBlanks(), eof(line); }
    bool eoln(OUR_LINE) { return curChar(line) == '\n' && readChar('\n'); }
    void setTestCase(int) {}
};

}  // namespace backwards

inline backwards::Input inf;
enum TResult { _ok, _wa, _pe, _fail };

// With one list of arguments, a condition may have a comma, as in `pair<int, int>`.
#define ensuref(...) backwards::check(__LINE__, __VA_ARGS__)
#define ensure(...) backwards::check(__LINE__, bool(__VA_ARGS__), "%s is false", #__VA_ARGS__)
#define quitf(result, ...) backwards::stop(backwards::End::Refused, format(__VA_ARGS__))

inline void registerValidation(int argc, char** argv) { backwards::take_over(argc, argv); }
inline void setTestCase(int) {}
inline void unsetTestCase() {}

inline auto stringToLongLong(decltype(inf)&, std::string s) { return backwards::to_integer(s); }

template <class Value>
std::string vtos(const Value& value) {
    std::ostringstream text;
    text << value;
    return text.str();
}

template <class Value>
std::string toString(const Value& value) { return vtos(value); }

#endif
