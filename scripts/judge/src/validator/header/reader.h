// Runs a validator forwards, on an input that already exists.
#pragma once

#include "patterns.h"

namespace judge {

// Which white space is removed first. A line always ends with LF alone.
enum class Tidying { AtEnds, AllSpare, None };

struct Reader final : Stream {
    std::string text;
    std::vector<int> line_numbers;  // For each line of `text`, its number in the file.
    size_t at = 0;
    Number reads = 0;
    std::vector<Pattern> patterns = std::vector<Pattern>(64);  // By their line in the source.

    Reader(Text file, Tidying tidying) {
        if (tidying != Tidying::None) file = file.substr(0, file.find_last_not_of(" \t\r\n") + 1);
        for (int number = 1; !file.empty(); number++) {
            Text line = take_until(file, '\n');
            line = line.substr(0, line.find_last_not_of(tidying == Tidying::None ? "\r" : " \t\r") + 1);
            if (tidying == Tidying::AllSpare && line.empty()) continue;
            for (char c : line) {
                if (tidying != Tidying::AllSpare || !is_blank(c))
                    text += c;
                else if (!text.empty() && !is_blank(text.back()))
                    text += ' ';
            }
            text += '\n';
            line_numbers.push_back(number);
        }
    }

    // A check that fails just after the end of a line is about that line.
    void report(End end, const std::string& reason) override {
        size_t line = std::count(text.begin(), text.begin() + (at > 0 ? at - 1 : 0), '\n');
        std::printf("\n%d %lld;", int(end), reads);
        if (!has_read_eof && line < line_numbers.size()) std::printf("line %d: ", line_numbers[line]);
        for (char c : reason) std::putchar(is_blank(c) ? ' ' : c);
    }

    [[noreturn]] void refuse_next(const std::string& wanted) {
        std::string found = "'" + text.substr(at, std::min<size_t>(text.find('\n', at) - at, 40)) + "'";
        if (at == text.size()) stop(End::Refused, "expected " + wanted + ", but the input ends");
        if (text[at++] == '\n') found = "the end of the line";
        stop(End::Refused, "expected " + wanted + ", found " + found);
    }

    std::string take_text(Extent extent, const char* wanted) {
        size_t end = at;
        while (end < text.size() && (extent == Extent::Line ? text[end] != '\n' : !is_blank(text[end])))
            end++;
        if (at == text.size() || (end == at && extent == Extent::Token)) refuse_next(wanted);
        reads++;
        size_t start = std::exchange(at, end + (extent == Extent::Line));
        return text.substr(start, end - start);
    }

    [[noreturn]] static void refuse(Place place, const std::string& found, const std::string& fault) {
        std::string name(place.name.empty() ? "the value" : place.name);
        stop(End::Refused, name + " is '" + found.substr(0, 40) + "', which " + fault);
    }

    Number integer(Number low, Number high, Place place) override {
        std::string token = take_text(Extent::Token, "an integer");
        // An unsigned number may be larger than any Number.
        if (high == LLONG_MAX && std::strtod(token.c_str(), nullptr) > 9.2e18) stop(End::Unknown);
        Number value = to_integer(token, "an integer");
        if (value < low || value > high)
            refuse(place, token, "is not from " + std::to_string(low) + " to " + std::to_string(high));
        return value;
    }

    double real(double low, double high, int fewest, int most, Place place) override {
        std::string token = take_text(Extent::Token, "a number");
        char* end;
        double value = std::strtod(token.c_str(), &end);
        if (*end || !(value >= low && value <= high)) refuse(place, token, "is not in its range");
        int digits = token.size() - std::min(token.find('.'), token.size() - 1) - 1;
        if (digits < fewest || digits > most) refuse(place, token, "has too few or too many decimals");
        return value;
    }

    std::string string(Text source, Extent extent, Place place) override {
        Pattern& pattern = patterns[place.line % patterns.size()];
        pattern.become(source);
        std::string found = take_text(extent, extent == Extent::Line ? "a line" : "a word");
        if (!pattern.matches(found)) refuse(place, found, "does not match " + pattern.source);
        return found;
    }

    char peek(Place) override { return at < text.size() ? text[at] : EOF; }
    void character(char expected) override {
        if (peek({}) != expected)
            refuse_next(expected == '\n' ? "the end of the line" : std::string{'\'', expected, '\''});
        at = std::min(at + 1, text.size());
    }
    void unread(char c) override {
        if (at == 0 || text[--at] != c) stop(End::Unknown);
    }
    void skip_blanks() override {
        while (is_blank(peek({}))) at++;
    }
    bool is_at_eof(Place) override { return at == text.size(); }
    bool take_eoln(Place) override { return peek({}) == '\n' && ++at; }
    void end_of_file() override {
        if (at < text.size()) refuse_next("the end of the input");
    }
};

}  // namespace judge
