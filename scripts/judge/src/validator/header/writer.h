// Runs a validator backwards: each read chooses a value by the plan, writes it and returns it.
#pragma once

#include "patterns.h"
#include "sites.h"

namespace judge {

constexpr Number OPEN_LENGTH = 10'000'000;  // The longest string for `+` and `*` in a pattern.

struct Writer final : Stream {
    Sites sites;
    std::string text;
    Number tokens = 0;          // On this line.
    int last_number = NO_SITE;  // The site of the previous token on this line, if it is a number.
    bool is_closing = false;    // This line ends a loop, as "0 0" does.
    // What the real testlib would have seen next, given the answers that the validator has had.
    bool needs_blank = false, needs_more = false, needs_end = false;
    Text forbidden;
    char peeked = 0;
    bool has_peeked = false;

    // From the examples: the closing line, their letters, and each line with its number.
    Text closing_line, example_letters;
    std::vector<std::pair<Number, Text>> examples;
    // For each site, its pattern and the strings of the examples that match it.
    std::vector<std::pair<Pattern, std::vector<Text>>> patterns;

    // `request` in `protocol.rs` writes this text.
    explicit Writer(Text request) {
        size_t count = 0;
        Text head = take_until(request, '\n');
        take_fields(head, sites.seed, sites.new_reach, sites.most_bytes, count);
        while (count-- > 0) sites.all.emplace_back().take_plan(take_until(request, '\n'));
        closing_line = take_until(request, '\n');
        example_letters = take_until(request, '\n');
        while (!request.empty()) {
            Text line = take_until(request, '\n');
            Number number = 0;
            take_fields(line, number);
            examples.push_back({number, line});
        }
    }

    void report(End end, const std::string&) override {
        if (end == End::Valid) std::fwrite(text.data(), 1, text.size(), stdout);
        std::printf("\n");
        Number different_checks = std::count(std::begin(passed), std::end(passed), true);
        print_fields(end, text.size(), sites.time, checks, different_checks, has_peeked);
        for (const Site& site : sites.all) site.print_trace();
    }

    void write(Text more) {
        if (more.empty()) return;
        char first = more[0];
        if (needs_end || (needs_blank && !is_blank(first))) stop(End::Refused);
        if (forbidden.find(first) != Text::npos) stop(End::Refused);
        if (peeked && peeked != first && (is_blank(peeked) || is_blank(first))) stop(End::Refused);
        needs_blank = needs_more = false;
        forbidden = {};
        peeked = 0;
        text += more;
        if (Number(text.size()) > sites.most_bytes) stop(End::TooLong);
        if (first != '\n') return;
        sites.line++;
        sites.pair_rule = Rule::Random;
        tokens = 0;
        last_number = NO_SITE;
        is_closing = false;
    }

    void write_token(Text token) {
        if (token.empty() || std::any_of(token.begin(), token.end(), is_blank)) stop(End::Refused);
        write(token);
        needs_blank = true;
        tokens++;
    }

    // The part of a line of the examples that a read would take here.
    Text part_of(Text line, Extent extent) const {
        if (extent == Extent::Line) return line;
        for (Number skipped = 0; skipped < tokens && !line.empty(); skipped++) take_until(line, ' ');
        return take_until(line, ' ');
    }

    // Visits the site of a number or a string, which may start the closing line.
    int start_read(Place place, Kind kind) {
        int id = sites.find(key_of(place), kind, place.name);
        if (kind == Kind::Number && last_number != NO_SITE && sites[last_number].partner == NO_SITE)
            sites[last_number].partner = id;
        last_number = kind == Kind::Number ? id : NO_SITE;
        if (sites[id].ends)
            is_closing |= sites.visit_and_end(id);
        else
            sites.visit(id);
        return id;
    }

    Number choose_number(Number low, Number high, Place place) {
        int id = start_read(place, Kind::Number);
        if (!is_closing || low > high) return sites.choose(id, low, high);
        // Without an example, the guess for the closing line is -1 or 0.
        std::string token(part_of(closing_line, Extent::Token));
        return std::clamp<Number>(token.empty() ? -(low == -1) : std::atoll(token.c_str()), low, high);
    }

    Number integer(Number low, Number high, Place place) override {
        Number value = choose_number(std::max(low, -LLONG_MAX), high, place);
        char digits[20], *end = digits + 20, *start = end;
        for (Word rest = std::llabs(value); rest > 0 || start == end; rest /= 10)
            *--start = '0' + rest % 10;
        if (value < 0) *--start = '-';
        write_token(Text(start, end - start));
        return value;
    }

    double real(double low, double high, int fewest, int most, Place place) override {
        int digits = std::max(fewest, std::min(most, 3));
        double unit = std::pow(10, std::min(digits, 6));
        Number lowest = std::ceil(std::clamp(low, -1e12, 1e12) * unit);
        Number highest = std::floor(std::clamp(high, -1e12, 1e12) * unit);
        char token[64];
        if (digits > 40) stop(End::Unknown);
        std::snprintf(token, sizeof token, "%.*f", digits, choose_number(lowest, highest, place) / unit);
        double value = std::strtod(token, nullptr);
        if (value < low || value > high) stop(End::Refused);
        write_token(token);
        return value;
    }

    // "Anything but" rarely means anything, so it gets the letters of the examples, or a to z.
    // A space goes in the middle, so that the lowest and the highest letter are visible.
    void choose_letters(Part& part, Extent extent) const {
        for (char c = '!'; c <= '~'; c++)
            if (part.allows[int(c)] && (!part.is_negated || example_letters.find(c) != Text::npos))
                part.letters += c;
        if (part.is_negated && part.letters.size() < 2)
            for (char c = 'a'; c <= 'z'; c++)
                if (part.allows[int(c)]) part.letters += c;
        if (part.allows[int(' ')] && !part.is_negated && extent == Extent::Line)
            part.letters.insert(part.letters.size() / 2, " ");
    }

    // Chooses a form, and then a length and the letters for each of its parts.
    std::string invent_string(int id, Pattern& pattern, Extent extent, Text name) {
        std::string made;
        Number form = sites.choose(id, 0, pattern.forms.size() - 1);
        Word key = sites[id].key + (form << 20);
        for (Part& part : pattern.forms[form]) {
            if (part.letters.empty()) choose_letters(part, extent);
            key += 2;
            Number length = part.fewest, count = part.letters.size();
            if (part.fewest != part.most) {
                Number fewest = std::max<Number>(part.fewest, pattern.forms[form].size() == 1);
                Number most = std::min(part.most, OPEN_LENGTH);
                length = sites.choose_at(key, Kind::Length, name, fewest, most);
            }
            if (length > sites.most_bytes) stop(End::TooLong);
            if (count == 1) {
                made.append(length, part.letters[0]);
                sites.time += length;
                continue;
            }
            int letter = sites.find(key + 1, Kind::Letter, name);
            sites[letter].outer = id;
            for (Number i = 0; i < length; i++) {
                sites.visit(letter);
                made += part.letters[sites.choose(letter, 0, count - 1)];
            }
        }
        return made;
    }

    std::string string(Text source, Extent extent, Place place) override {
        int id = start_read(place, Kind::Form);
        if (int(patterns.size()) <= id) patterns.resize(id + 1);
        auto& [pattern, copies] = patterns[id];
        if (pattern.become(source) && sites[id].copies && copies.empty())
            for (auto [number, line] : examples)
                if (number >= sites.line && pattern.matches(part_of(line, extent)))
                    copies.push_back(part_of(line, extent));

        Text closing = part_of(closing_line, extent);
        std::string made(closing);
        if (!is_closing || closing.empty() || !pattern.matches(closing)) {
            // Drawing the closing line by chance would end the input too soon.
            for (int draws = sites[id].ends ? 20 : 1; draws > 0 && made == closing; draws--) {
                if (sites[id].copies)
                    made = copies[sites.choose(id, 0, Number(copies.size()) - 1)];
                else
                    made = invent_string(id, pattern, extent, place.name);
            }
        }
        if (!pattern.matches(made)) stop(End::Refused);
        if (extent == Extent::Token) {
            write_token(made);
        } else {
            write(made);
            write("\n");
        }
        return made;
    }

    // Each answer from here on is a promise about the text that follows, and `write` checks it.
    // Only `peek` is a guess: any visible character may come in place of another. So the toolkit
    // also runs the validator forwards on such an input.
    char peek(Place place) override {
        has_peeked = true;
        if (needs_end) return EOF;
        if (peeked) return peeked;
        // The code before that of a space stands for a line break.
        char c = sites.choose_at(key_of(place), Kind::Form, "", ' ' - 1, needs_blank ? ' ' : '~');
        return peeked = c < ' ' ? '\n' : c;
    }
    void character(char expected) override { write(Text(&expected, 1)); }
    void unread(char c) override {
        if (text.empty() || text.back() != c) stop(End::Unknown);
        text.pop_back();
        sites.line -= c == '\n';
        peeked = c;
        has_peeked = true;
    }
    void skip_blanks() override {
        if (needs_blank && !needs_end) write("\n");
        forbidden = " \t\n";
    }
    bool is_at_eof(Place place) override {
        if (needs_end || needs_more || peeked) return needs_end;
        needs_end = sites.visit_and_end(sites.find(key_of(place), Kind::Form, ""));
        needs_more = !needs_end;
        return needs_end;
    }
    bool take_eoln(Place place) override {
        bool ends = sites.visit_and_end(sites.find(key_of(place), Kind::Form, ""));
        if (ends) write("\n");
        if (!ends && forbidden.empty()) forbidden = "\n";
        return ends;
    }
    void end_of_file() override {
        if (needs_more || peeked) stop(End::Refused);
        needs_end = true;
    }
};

}  // namespace judge
