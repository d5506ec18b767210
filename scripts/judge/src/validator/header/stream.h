// What the calls of testlib need from an input. `Writer` makes one up, and `Reader` reads one.

using Number = long long;
using Word = unsigned long long;
using Text = std::string_view;
constexpr size_t MOST_QUOTED = 40;  // How much of the input a message shows.

// How a run of the validator ends. Unknown is a crash, or something that these headers lack.
enum class End { Refused, TooLong, Valid, Unknown };
enum class Extent { Token, Line };

// A call in the validator: the name of its variable, and its line in the source.
struct Place {
    Text name;
    int line;
};

struct Stream {
    Number checks = 0;         // How many checks have passed.
    std::bitset<1024> passed;  // Which ones, by their line in the source.
    bool has_read_eof = false;

    virtual Number integer(Number low, Number high, Place) = 0;
    virtual double real(double low, double high, int fewest_digits, int most_digits, Place) = 0;
    virtual std::string string(Text pattern, Extent, Place) = 0;
    virtual char peek(Place) = 0;
    virtual void character(char expected) = 0;
    virtual void unread(char) = 0;
    virtual void skip_blanks() = 0;
    virtual bool is_at_eof(Place) = 0;
    virtual void end_of_file() {}
    // Prints the result for the toolkit. Its last line says how the run ended.
    virtual void report(End, const std::string& reason) = 0;
};
inline Stream* stream;

[[noreturn]] inline void stop(End end, const std::string& reason = "") {
    stream->report(end, reason);
    std::fflush(stdout);
    std::_Exit(0);
}

inline bool is_blank(char c) { return c == ' ' || c == '\n' || c == '\r' || c == '\t'; }

// Removes the text up to `separator`, and the separator, from the front of `rest`.
inline Text take_until(Text& rest, char separator) {
    Text taken = rest.substr(0, rest.find(separator));
    rest.remove_prefix(std::min(taken.size() + 1, rest.size()));
    return taken;
}

// The value of an integer that has no plus sign and no leading zero.
inline Number to_integer(const std::string& token) {
    Number value = std::strtoll(token.c_str(), nullptr, 10);
    if (std::to_string(value) == token) return value;
    stop(End::Refused, "expected an integer, found '" + token.substr(0, MOST_QUOTED) + "'");
}
