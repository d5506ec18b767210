// A testlib.h that runs a validator backwards: `inf.readInt(1, 9)` chooses a number, writes it and
// returns it. If the validator then runs to its end, the written text is a valid input.
//
// A *site* is a place in the validator that reads. A *plan* says how each site chooses. A *try* is
// one call of the validator's `main` with a plan. README.md, beside this file, explains the search.
//
//     validator search SEED REACH    prints better and better plans, one on each line
//     validator replay PLAN...       makes one try, and prints the input and END if it is valid
//
// A REACH of 0 asks for the upper bounds. Standard input has examples, each followed by a NUL.
#pragma once

#if !__has_include(<string_view>)
#error "this compiler is too old for C++17. Install g++ 7 or later"
#endif

// Validators count on all of these, because the real header includes them.
#include <algorithm>
#include <cctype>
#include <climits>
#include <cmath>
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

// Marks code that runs once for a try, not once for a number. Less optimisation compiles faster.
#define BACKWARDS_RARE __attribute__((cold, noinline))
#define BACKWARDS_QUOTE(text) #text
#define BACKWARDS_SYMBOL(prefix, name) BACKWARDS_QUOTE(prefix) name

namespace backwards {

// Another name for `main`, which fits whether or not `main` has parameters.
int validator_main(int, char**) __asm__(BACKWARDS_SYMBOL(__USER_LABEL_PREFIX__, "main"));

using Number = long long;
using Word = unsigned long long;
using Text = std::string_view;

constexpr Number WIDE = LLONG_MAX;          // A reach that leaves every range whole.
constexpr Number OPEN_LENGTH = 10'000'000;  // The bound of `+` and `*` in a pattern.
constexpr Number OPEN_ROUNDS = 100'000;     // The bound of a loop that has no count.
constexpr Number MOST_BYTES = 48'000'000;

// `high - low`, which may not fit in a Number.
inline Word span(Number low, Number high) { return Word(high) - Word(low); }

// The clock of the search. Each choice is a step, and so is each small piece of allocated memory.
inline Number steps = 0;

// ---- Random numbers ----

// The finaliser of SplitMix64.
inline Word mix(Word x) {
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
    x = (x ^ x >> 27) * 0x94d049bb133111eb;
    return x ^ x >> 31;
}

struct Random {
    Word state = 0;
    Word next() { return mix(state += 0x9e3779b97f4a7c15); }
    Word below(Word count) { return next() % count; }
};

// Element `index` of a random permutation of 0..count, without storing the permutation.
// Each round permutes 0..2^bits. The rounds repeat until the result is in the range.
inline Word shuffled(Word index, Word count, Word key) {
    int bits = 64 - __builtin_clzll(count);
    Word x = index % count;
    do {
        for (int round = 0; round < 3; round++) {
            x = (x * 0x9e3779b97f4a7c15 + (key >> 8 * round)) & (~0ULL >> (64 - bits));
            x ^= x >> (bits / 2 + 1);
        }
    } while (x >= count);
    return x;
}

// ---- Plans ----

// How a site chooses. The search prefers earlier rules, because they leave more to chance.
// "Pair" marks a rule that also chooses the next number on the line.
enum class Rule {
    Random,
    NonZero,
    Unequal,    // Pair: u != v.
    Ordered,    // Pair: u < v.
    Reversed,   // Pair: u > v.
    Shuffled,   // No value repeats until all have been used.
    Cell,       // Pair: no pair repeats.
    MixedEdge,  // Pair: as Edge, with the vertices renamed.
    Edge,       // Pair: see `next_edge`.
    Rising,
    Falling,
    Parent,     // The i-th value is one of the first i.
    Symmetric,  // A symmetric matrix with zeros on its diagonal.
    Subset,     // Only a random half of the values.
    Landmarks,  // As Subset, but each other value occurs once, like the start of a maze.
    Counting,
    Extremes,
    Constant,
    Highest,
    Lowest,
};

inline bool is_pair(Rule rule) {
    return rule >= Rule::Unequal && rule <= Rule::Edge && rule != Rule::Shuffled;
}

// What a site chooses. A string has a Form, and a Length and Letters for each part of its pattern.
enum class Kind { Number, Form, Length, Letter, Rounds };

// A Size decides how long the input is, or bounds other numbers. Cases repeats a Size.
enum class Role { Unknown, Value, Size, Cases };

// The part of a site that the search changes, and that a replay needs.
struct Choice {
    Word key = 0;
    Role role = Role::Unknown;
    Rule rule = Rule::Random;
    Number reach = 0;     // How far values go from the lowest one, or from zero.
    Number margin = 0;    // How far values stay from the ends of that range.
    int limit = -1;       // An earlier site whose value is an upper bound, or the exact length.
    bool ends = false;    // After some rounds, the site starts a closing line such as "0 0".
    bool copies = false;  // The string is copied from an example.
    Word salt = 0;
};

// What a site did in one try. Times count choices.
struct Trace {
    Random random;
    Number visits = 0, time = 0, line = -1;
    Number draws = 0;                       // The visits that were not for a closing line.
    bool has_partner = false;               // Another number follows on the same line.
    Number index = 0, row = 0, column = 0;  // These start again with each case.
    int outer = -1;                         // The nearest earlier site outside this site's loop.
    Number value = 0, first_value = 0, peak = LLONG_MIN;
    Number low = 0, high = LLONG_MIN, first_high = 0;
    Number rounds = 0;
    Word edge_round = 0, edge_head = 0;
};

struct Site : Choice, Trace {
    Kind kind = Kind::Number;
    bool is_capped = false;  // A check refused a slightly larger size as soon as it was read.

    bool is_free_size() const { return role == Role::Size && limit < 0 && draws > 0; }
    bool is_count() const { return role == Role::Size || role == Role::Cases; }
    bool is_single_number() const { return kind == Kind::Number && draws == 1 && !is_count(); }
    bool is_near_top() const { return span(peak, high) <= span(low, high) / 10; }

    // Whether a rule could make a difference here.
    bool suits(Rule other) const {
        if (draws == 0 || low == high) return false;
        if (other == Rule::NonZero) return low <= 0 && high >= 0;
        return has_partner || !is_pair(other);
    }
};

enum class End { Rejected, TooLong, Valid };

struct Plan {
    std::vector<Site> sites;
    Word seed = 0, attempt = 0;
    Number new_reach = 0;  // The reach of a site that is seen for the first time.
    // The results of the last try. Progress counts the different sites and checks that it passed.
    End end = End::Rejected;
    Number time = 0, cost = 0, progress = 0, last_line = 0;
};

// ---- One try ----

struct Stop {};

// The state of the try that is running.
struct Try {
    Plan* plan = nullptr;
    bool keeps_text = false;
    Number last_step = 0;
    int nudged_site = -1;  // The first value of this site is moved by `nudge`.
    Number nudge = 0;

    std::string text;
    Number bytes = 0, line = 0, token = 0;  // `token` counts from the start of the line.
    Number longest = 0;                     // The largest size so far.
    bool passed[1024] = {};                 // The checks, by their line in the source.
    bool is_stopped = false, has_read_eof = false, is_closing = false;
    Rule pair_rule = Rule::Random;  // Another rule means that `partner` decides the next number.
    Number partner = 0;
    int last_number = -1;  // The site of the previous token on this line, if it is a number.
    // What the real testlib would have seen next, given the answers that the validator has had.
    bool needs_blank = false, needs_more = false, needs_end = false;
    Text forbidden;
};
inline Try now;

// The lines of the examples. The last line of the first example is the guess for a closing line.
struct ExampleLine {
    Number number;
    Text text;
};
inline std::vector<ExampleLine> examples;
inline Text closing_line;
inline bool is_example_letter[256];

[[noreturn]] BACKWARDS_RARE inline void stop(End end = End::Rejected) {
    now.plan->end = end;
    now.is_stopped = true;  // The validator might catch the exception.
    throw Stop{};
}

inline void check(bool holds, int line, ...) {
    if (!holds) stop();
    now.plan->progress += !now.passed[line % 1024];
    now.passed[line % 1024] = true;
}

inline bool is_blank(char c) { return c == ' ' || c == '\n' || c == '\r' || c == '\t'; }

inline void write(Text text) {
    if (text.empty()) return;
    if (now.needs_end || (now.needs_blank && !is_blank(text[0]))) stop();
    if (now.forbidden.find(text[0]) != Text::npos) stop();
    now.needs_blank = now.needs_more = false;
    now.forbidden = {};
    now.bytes += text.size();
    if (now.bytes > MOST_BYTES) stop(End::TooLong);
    if (now.keeps_text) now.text += text;
    if (text[0] == '\n') {
        now.line++;
        now.token = 0;
        now.last_number = -1;
        now.is_closing = false;
        now.pair_rule = Rule::Random;
    }
}

inline void write_token(Text token) {
    if (token.empty()) stop();
    write(token);
    now.needs_blank = true;
    now.token++;
}

// The token at `position` in a line, or nothing.
inline Text token_of(Text line, Number position) {
    for (; position > 0 && !line.empty(); position--)
        line.remove_prefix(std::min(line.find(' '), line.size() - 1) + 1);
    return line.substr(0, line.find(' '));
}

inline Site& site_at(int id) { return now.plan->sites[id]; }

BACKWARDS_RARE inline void start_trace(Site& site, const Plan& plan) {
    static_cast<Trace&>(site) = {};
    site.random.state = mix(site.key + plan.seed) + mix(site.salt + plan.attempt);
}

inline int find_site(Word key, Kind kind) {
    std::vector<Site>& sites = now.plan->sites;
    int id = 0, count = sites.size();
    while (id < count && sites[id].key != key) id++;
    if (id == count) {
        Site& site = sites.emplace_back();
        site.key = key;
        site.reach = now.plan->new_reach;
        if (kind == Kind::Length) site.role = Role::Size;
        if (kind == Kind::Rounds) site.role = Role::Cases, site.rule = Rule::Highest;
        // A length starts above the first numbers, so that it equals none of them by luck.
        if (kind == Kind::Length) site.reach = std::min(site.reach, 5LL) + 2;
        if (kind == Kind::Rounds) site.reach = 0;
        site.ends = id == 0;  // If the very first read repeats, its loop has no count.
        site.salt = mix(key ^ now.plan->seed);
        start_trace(site, *now.plan);
    }
    sites[id].kind = kind;
    return id;
}

// A helper function reads different things on one line of source, so the name counts too.
// Its digits do not, because they are often an index.
inline Word key_of(Text name, int line) {
    Word key = line;
    for (char c : name)
        if (c < '0' || c > '9') key = key * 131 + c;
    return mix(key);
}

// Counts a visit. A site that was not read between two visits is outside this site's loop.
// When that site is read again, a new case has begun.
inline void visit(int id) {
    Site& site = site_at(id);
    if (++steps > now.last_step) stop(End::TooLong);
    bool is_new_case = site.visits == 0;
    if (site.visits == 0) {
        now.plan->progress++;
    } else if (site.kind == Kind::Letter) {
        const Site& form = site_at(site.outer);
        is_new_case = form.index == 0 && form.time > site.time;
    } else {
        for (int other = id - 1; other > site.outer; other--)
            if (site_at(other).visits > 0 && site_at(other).time < site.time) site.outer = other;
        is_new_case = site.outer >= 0 && site_at(site.outer).time > site.time;
    }
    bool is_new_line = site.line != now.line;
    site.index = is_new_case ? 0 : site.index + 1;
    site.row = is_new_case ? 0 : site.row + is_new_line;
    site.column = is_new_case || is_new_line ? 0 : site.column + 1;
    site.visits++;
    site.time = ++now.plan->time;
    site.line = now.plan->last_line = now.line;
}

// The next edge (u, v) of a graph on 0..count, with u < v. Round k gives each vertex above k its
// k-th lower neighbour. So the first count - 1 edges form a tree, and no edge repeats until the
// graph is complete. The seed makes the tree a path, a star or a random one.
inline std::pair<Word, Word> next_edge(Site& site, Word count) {
    if (site.index == 0) site.edge_round = site.edge_head = 0;
    if (++site.edge_head >= count) {
        site.edge_round = site.edge_round + 2 < count ? site.edge_round + 1 : 0;
        site.edge_head = site.edge_round + 1;
    }
    Word round = site.edge_round, head = site.edge_head;
    if (now.plan->seed % 4 == 3) return {head - 1 - round, head};
    if (now.plan->seed % 8 == 4) return {round, head};
    return {shuffled(round, head, mix(site.salt + head)), head};
}

// Two offsets in 0..count by a pair rule.
inline std::pair<Word, Word> next_pair(Site& site, Word count) {
    if (site.rule == Rule::Cell) {
        // Each pass through the first values moves every second value on by one.
        Word first = shuffled(site.index, count, site.salt);
        return {first, mix(site.salt + first) / 4 + site.index / count};
    }
    if (site.rule == Rule::Edge) return next_edge(site, count);
    if (site.rule == Rule::MixedEdge) {
        auto [u, v] = next_edge(site, count);
        return {shuffled(u, count, site.salt), shuffled(v, count, site.salt)};
    }
    Word u = site.random.below(count), v = site.random.below(std::max(count - 1, 1ULL));
    v += v >= u;
    if (site.rule == (u < v ? Rule::Reversed : Rule::Ordered)) return {v, u};
    return {u, v};
}

// An offset in 0..count by any other rule. `zero` is the offset of the value nearest to zero.
inline Word next_offset(Site& site, Word count, Word zero) {
    Word index = site.index, chance = site.random.next();
    auto is_in_subset = [&](Word offset) { return mix(site.salt + offset) % 2 == 0; };
    switch (site.rule) {
        case Rule::NonZero:
            return count == 1 ? 0 : (zero + 1 + chance % (count - 1)) % count;
        case Rule::Shuffled:
            return shuffled(index, count, site.salt);
        case Rule::Rising:
        case Rule::Falling: {
            Word length = now.longest > 0 ? now.longest : std::min(count, 100ULL);
            Word gap = count / length;
            index = std::min(index, length - 1);
            Word offset = gap > 0 ? index * gap + chance % gap : index * count / length;
            return site.rule == Rule::Rising ? offset : count - 1 - offset;
        }
        case Rule::Parent:
            return chance % std::min(index + 1, count);
        case Rule::Symmetric:
            if (site.row == site.column) return zero;
            return mix(mix(site.salt + site.row) + mix(site.salt + site.column)) % count;
        case Rule::Landmarks:
            if (Word places = std::max<Word>(count, now.longest); index < places) {
                Word offset = shuffled(index, places, site.salt);
                if (offset < count && !is_in_subset(offset)) return offset;
            }
            [[fallthrough]];
        case Rule::Subset:
            for (int again = 0; again < 64 && !is_in_subset(chance % count); again++)
                chance = site.random.next();
            return chance % count;
        case Rule::Counting:
            return index % count;
        case Rule::Extremes:
            return chance % 2 * (count - 1);
        case Rule::Constant:
            return site.salt % count;
        case Rule::Highest:
            return count - 1;
        case Rule::Lowest:
            return 0;
        default:
            return chance % count;
    }
}

// The value that a site wants. The caller moves it into low..=high.
inline Number wanted_value(int id, Number low, Number high) {
    Site& site = site_at(id);
    bool is_size = site.is_count();
    Rule pair_rule = std::exchange(now.pair_rule, Rule::Random);
    if (pair_rule != Rule::Random && site.kind == Kind::Number && !is_size) {
        if (pair_rule != Rule::Cell) return now.partner;
        return low + now.partner % (std::min<Word>(span(low, high), site.reach) + 1);
    }
    if (site.limit >= 0) {
        if (site.kind == Kind::Length) return site_at(site.limit).value;
        high = std::clamp(site_at(site.limit).value, low, high);
    }
    // A value that may be an index into the input keeps its whole range.
    if (site.reach != WIDE && (is_size || high > now.longest)) {
        Number centre = std::clamp<Number>(is_size, low, high);
        if (site.reach < 0) return low;
        if (span(centre, high) > Word(site.reach)) high = centre + site.reach;
        if (span(low, centre) > Word(site.reach) && !is_size) low = centre - site.reach;
    }
    high -= std::min<Word>(site.margin, span(low, high));
    if (!is_size) low += std::min<Word>(site.margin, span(low, high));
    Word count = span(low, high) + 1;

    // Anything might be a size, and a size of 1 would hide most checks. So it starts high.
    if (site.draws == 1 && site.rule == Rule::Random && site.role != Role::Value) {
        if (is_size) return high;
        if (site.kind != Kind::Letter && site.kind != Kind::Form)
            return high - site.salt % (count - count / 2);
    }
    if (!is_pair(site.rule))
        return low + next_offset(site, count, span(low, std::clamp(0LL, low, high)));
    // In `u = readInt(1, n - 1); v = readInt(u + 1, n)`, only v shows the last vertex.
    bool has_next = id + 1 < int(now.plan->sites.size()) && site.rule == Rule::Edge;
    if (has_next && span(high, site_at(id + 1).high) == 1) count++;
    auto [first, second] = next_pair(site, count);
    now.pair_rule = site.rule;
    now.partner = site.rule == Rule::Cell ? second : low + second;
    return low + first;
}

// A number of the closing line. Without an example, the guess is -1 or 0.
BACKWARDS_RARE inline Number closing_value(Number low) {
    std::string token(token_of(closing_line, now.token));
    return token.empty() ? -(low == -1) : std::strtoll(token.c_str(), nullptr, 10);
}

// Chooses for a site that has just been visited.
inline Number choose(int id, Number low, Number high) {
    if (low > high) stop();
    Site& site = site_at(id);
    if (now.is_closing && site.kind == Kind::Number)
        return std::clamp(closing_value(low), low, high);
    site.draws++;
    Number value = std::clamp(wanted_value(id, low, high), low, high);
    if (site.draws == 1) {
        if (id == now.nudged_site) value = std::clamp<Number>(Word(value) + now.nudge, low, high);
        site.first_value = value;
        site.first_high = high;
    }
    site.value = value;
    site.peak = std::max(site.peak, value);
    if (high > site.high) site.low = low, site.high = high;
    if (site.role == Role::Size) now.longest = std::max(now.longest, value);
    return value;
}

inline Number choose_at(Word key, Kind kind, Number low, Number high) {
    int id = find_site(key, kind);
    visit(id);
    return choose(id, low, high);
}

// Visits a site in a loop that has no count, and says whether the loop should end here.
// The number of rounds has a site of its own. It is chosen only once the loop has repeated.
inline bool visit_and_end(int id) {
    visit(id);
    if (site_at(id).index == 1) {
        Number rounds = choose_at(site_at(id).key - 1, Kind::Rounds, 1, OPEN_ROUNDS);
        site_at(id).rounds = rounds;
    }
    return site_at(id).index > 0 && site_at(id).index == site_at(id).rounds;
}

// Visits the site of a number or a string, which may start the closing line.
inline int start_read(Word key, Kind kind) {
    int id = find_site(key, kind);
    if (kind == Kind::Number && now.last_number >= 0) site_at(now.last_number).has_partner = true;
    now.last_number = kind == Kind::Number ? id : -1;
    if (!site_at(id).ends)
        visit(id);
    else if (visit_and_end(id))
        now.is_closing = true;
    return id;
}

inline Number read_integer(Number low, Number high, Word key) {
    Number value = choose(start_read(key, Kind::Number), std::max(low, -LLONG_MAX), high);
    char digits[20], *end = digits + 20, *start = end;
    for (Word rest = std::llabs(value); rest > 0 || start == end; rest /= 10)
        *--start = '0' + rest % 10;
    if (value < 0) *--start = '-';
    write_token(Text(start, end - start));
    return value;
}

template <class Integer>
std::vector<Integer> read_integers(int count, Integer low, Integer high, Word key) {
    if (count < 0) stop();
    if (count > now.last_step - steps) stop(End::TooLong);
    std::vector<Integer> values(count);
    for (int i = 0; i < count; i++) {
        if (i > 0) write(" ");
        values[i] = read_integer(low, high, key);
    }
    return values;
}

inline double read_real(double low, double high, int fewest_digits, int most_digits, Word key) {
    int digits = std::max(fewest_digits, std::min(most_digits, 3));
    double unit = std::pow(10, std::min(digits, 6));
    Number lowest = std::ceil(std::clamp(low, -1e12, 1e12) * unit);
    Number highest = std::floor(std::clamp(high, -1e12, 1e12) * unit);
    Number units = choose(start_read(key, Kind::Number), lowest, highest);
    char text[64];
    if (digits > 40) stop();
    std::snprintf(text, sizeof text, "%.*f", digits, units / unit);
    double value = std::strtod(text, nullptr);
    if (value < low || value > high) stop();
    write_token(text);
    steps += 10;
    return value;
}

// ---- Strings ----

// One character or class of a pattern, with its count.
struct Part {
    bool allows[256] = {};
    std::string letters;  // The characters that we write.
    Number fewest = 1, most = 1;
};
using Form = std::vector<Part>;

// Removes a character from the front of a pattern. A backslash makes any character plain.
inline unsigned char take_character(Text& rest) {
    if (!rest.empty() && rest[0] == '\\') rest.remove_prefix(1);
    if (rest.empty()) stop();
    char c = rest[0];
    rest.remove_prefix(1);
    return c;
}

inline bool take(Text& rest, char sign) {
    if (rest.empty() || rest[0] != sign) return false;
    rest.remove_prefix(1);
    return true;
}

inline Number take_count(Text& rest) {
    Number count = 0;
    if (rest.empty() || !std::isdigit(rest[0] & 255)) stop();
    while (!rest.empty() && std::isdigit(rest[0] & 255) && count < INT_MAX)
        count = count * 10 + take_character(rest) - '0';
    return count;
}

BACKWARDS_RARE inline Part take_part(Text& rest) {
    Part part;
    bool is_class = take(rest, '['), is_negated = is_class && take(rest, '^');
    if (!is_class) part.allows[take_character(rest)] = true;
    while (is_class && !take(rest, ']')) {
        int first = take_character(rest), last = first;
        if (rest.substr(0, 2) != "-]" && take(rest, '-')) last = take_character(rest);
        if (first > last) stop();
        std::fill(part.allows + first, part.allows + last + 1, true);
    }
    if (is_negated)
        for (bool& allowed : part.allows) allowed = !allowed;
    // "Anything but" rarely means anything, so it gets the letters of the examples, or a to z.
    for (int c = '!'; c <= '~'; c++)
        if (part.allows[c] && (!is_negated || is_example_letter[c])) part.letters += c;
    if (is_negated && part.letters.size() < 2)
        for (int c = 'a'; c <= 'z'; c++)
            if (part.allows[c]) part.letters += c;
    if (part.allows[int(' ')] && !is_negated) part.letters += ' ';

    if (take(rest, '?'))
        part.fewest = 0;
    else if (take(rest, '*'))
        part.fewest = 0, part.most = OPEN_LENGTH;
    else if (take(rest, '+'))
        part.most = OPEN_LENGTH;
    else if (take(rest, '{')) {
        part.fewest = take_count(rest);
        part.most = take(rest, ',') ? take_count(rest) : part.fewest;
        if (!take(rest, '}')) stop();
    }
    return part;
}

// Adds each form that `rest` can give to `form`. As in testlib, parentheses are a group only
// when they enclose all that is left. Anywhere else they are plain characters.
BACKWARDS_RARE inline void add_forms(Text rest, Form form, std::vector<Form>& forms) {
    size_t first_close = Text::npos;
    int depth = 0;
    for (size_t i = 0; i < rest.size() && depth >= 0; i += rest[i] == '\\' ? 2 : 1) {
        depth += (rest[i] == '(') - (rest[i] == ')');
        if (rest[i] == ')' && depth == 0) first_close = std::min(first_close, i);
        if (rest[i] == '|' && depth == 0) {
            if (i == 0 || i + 1 == rest.size()) stop();
            add_forms(rest.substr(0, i), form, forms);
            return add_forms(rest.substr(i + 1), form, forms);
        }
    }
    if (depth != 0 || rest.empty()) stop();
    if (rest[0] == '(' && first_close == rest.size() - 1)
        return add_forms(rest.substr(1, rest.size() - 2), form, forms);
    form.push_back(take_part(rest));
    if (rest.empty())
        forms.push_back(form);
    else
        add_forms(rest, form, forms);
}

struct Pattern {
    std::string source;
    std::vector<Form> forms;

    // testlib ignores a space that has no backslash, even in a class.
    BACKWARDS_RARE explicit Pattern(Text text) : source(text) {
        std::string plain;
        for (size_t i = 0; i < text.size(); i++) {
            if (text[i] == '\\')
                plain += text.substr(i++, 2);
            else if (text[i] != ' ')
                plain += text[i];
        }
        add_forms(plain, {}, forms);
        steps += 100 * forms.size();
    }

    // As in testlib, each part takes all that it can, and never gives anything back.
    bool matches(Text text) const {
        for (const Form& form : forms) {
            size_t end = 0;
            bool fits = true;
            for (const Part& part : form) {
                size_t start = end, last = std::min<size_t>(text.size(), start + part.most);
                while (end < last && part.allows[text[end] & 255]) end++;
                fits = fits && Number(end - start) >= part.fewest;
            }
            if (fits && end == text.size()) return true;
        }
        return false;
    }
};

enum class Extent { Token, Line };

// What a site that reads strings keeps, so that it need not work it out for each string.
struct StringCache {
    Pattern pattern{"."};
    std::vector<Text> examples;
};

// The strings of the examples that match, and that are not above the line that we are on.
BACKWARDS_RARE inline std::vector<Text> fitting_examples(const Pattern& pattern, Extent extent) {
    std::vector<Text> fitting;
    for (auto [number, line] : examples) {
        Text text = extent == Extent::Line ? line : token_of(line, now.token);
        if (number >= now.line && pattern.matches(text)) fitting.push_back(text);
    }
    steps += examples.size();
    return fitting;
}

// Chooses a form, and then a length and the letters for each of its parts.
inline std::string invent_string(int id, const Pattern& pattern, Extent extent) {
    std::string text;
    Word key = site_at(id).key;
    Number form = choose(id, 0, pattern.forms.size() - 1);
    key += form << 20;
    for (const Part& part : pattern.forms[form]) {
        key += 2;
        Number length = part.fewest, count = part.letters.size();
        if (extent == Extent::Token && count > 0 && part.letters.back() == ' ') count--;
        if (part.fewest != part.most) {
            Number fewest = std::max<Number>(part.fewest, pattern.forms[form].size() == 1);
            length = choose_at(key, Kind::Length, fewest, part.most);
        }
        if (length > now.last_step - steps) stop(End::TooLong);
        if (count == 1) {
            text.append(length, part.letters[0]);
            now.plan->time += length;
            steps += length;
            continue;
        }
        int letter = find_site(key + 1, Kind::Letter);
        site_at(letter).outer = id;
        for (Number i = 0; i < length; i++) {
            visit(letter);
            text += part.letters[choose(letter, 0, count - 1)];
        }
    }
    return text;
}

inline std::string read_string(Text source, Extent extent, Word key) {
    static std::vector<StringCache> caches;
    int id = start_read(key, Kind::Form);
    while (int(caches.size()) <= id) caches.emplace_back();
    auto& [pattern, fitting] = caches[id];
    if (pattern.source != source) pattern = Pattern(source);

    std::string text;
    Text closing = extent == Extent::Line ? closing_line : token_of(closing_line, now.token);
    if (now.is_closing && !closing.empty() && pattern.matches(closing)) {
        text = closing;
    } else {
        bool copies = site_at(id).copies;
        if (copies && site_at(id).visits == 1) fitting = fitting_examples(pattern, extent);
        // Drawing the closing line by chance would end the input too soon.
        for (int draws_left = site_at(id).ends ? 20 : 1; draws_left > 0; draws_left--) {
            if (copies)
                text = fitting[choose(id, 0, Number(fitting.size()) - 1)];
            else
                text = invent_string(id, pattern, extent);
            if (text != closing) break;
        }
    }
    if (!pattern.matches(text)) stop();
    if (extent == Extent::Token) {
        if (std::any_of(text.begin(), text.end(), is_blank)) stop();
        write_token(text);
    } else {
        write(text);
        write("\n");
    }
    return text;
}

// ---- The search ----

// Calls the validator once. It stops the validator after `most_steps`.
BACKWARDS_RARE inline bool run(Plan& plan, Number most_steps, Try setup = {}) {
    static char name[] = "validator", *arguments[] = {name, nullptr};
    for (Site& site : plan.sites) start_trace(site, plan);
    plan.end = End::Rejected;
    plan.time = plan.progress = 0;
    Number start = steps;
    now = std::move(setup);
    now.plan = &plan;
    now.last_step = steps + most_steps;
    try {
        int status = validator_main(1, arguments);
        if (status == 0 && now.has_read_eof && !now.is_stopped) plan.end = End::Valid;
    } catch (...) {
        // An exception of the validator's own, as from `stoi`, is a rejection too.
    }
    plan.cost = steps - start;
    steps += 300;  // For the exception, and for copying the plan.
    return plan.end == End::Valid;
}

// Limits in steps: for one try, and for one repair.
constexpr Number SMALL_TRY = 300'000, LARGE_TRY = 2'500'000, HUGE_TRY = 14'000'000;
constexpr Number SMALL_REPAIR = 400'000;

// What each of eight consecutive seeds asks for.
enum class Cases { One, Long, Many };
struct Style {
    Rule single;    // The rule of a value that is read once.
    Rule repeated;  // The rule of the other values.
    Cases cases;
    Number most_steps;  // Only some styles may make the very largest inputs, which are slow.
};
constexpr Style STYLES[] = {
    {Rule::Random, Rule::Random, Cases::Many, LARGE_TRY},
    {Rule::Highest, Rule::Random, Cases::Long, HUGE_TRY},
    {Rule::Highest, Rule::Highest, Cases::Long, HUGE_TRY},
    {Rule::Highest, Rule::Rising, Cases::One, LARGE_TRY},
    {Rule::Random, Rule::Falling, Cases::Long, LARGE_TRY},
    {Rule::Random, Rule::Random, Cases::One, LARGE_TRY},
    {Rule::Extremes, Rule::Extremes, Cases::Many, LARGE_TRY},
    {Rule::Random, Rule::Lowest, Cases::One, LARGE_TRY},
};

// The sites that a try read last, the latest first.
BACKWARDS_RARE inline std::vector<int> recent_sites(const Plan& plan) {
    std::vector<int> recent;
    for (int id = 0; id < int(plan.sites.size()); id++) {
        if (plan.sites[id].visits == 0) continue;
        auto place = recent.begin();
        while (place != recent.end() && plan.sites[*place].time > plan.sites[id].time) ++place;
        recent.insert(place, id);
    }
    if (recent.size() > 12) recent.resize(12);
    return recent;
}

struct Change {
    int id;
    Choice choice;
};

// The single changes that might repair a failed try. The most likely ones come first.
// Sizes keep their rule, or the search would escape every check by making the input trivial.
BACKWARDS_RARE inline std::vector<Change> changes_to(const Plan& plan, bool has_roles,
                                                     Random& random) {
    std::vector<int> recent = recent_sites(plan);
    std::vector<Change> changes;
    auto add = [&](int id) -> Choice& {
        changes.push_back({id, plan.sites[id]});
        changes.back().choice.salt = random.next();
        return changes.back().choice;
    };
    auto add_limits = [&](int id) {
        for (int other : recent) {
            Kind kind = plan.sites[other].kind;
            if (other < id && kind != Kind::Letter && kind != Kind::Form)
                add(id).limit = other == plan.sites[id].limit ? -1 : other;
        }
    };
    auto is_value = [](const Site& site) {
        return !site.is_count() && (site.role == Role::Value || !site.is_single_number());
    };
    bool is_cheap = plan.cost < 5'000;

    // A length may have to equal a number, and a size may have to be even, or below another.
    for (int id : recent) {
        const Site& site = plan.sites[id];
        if (site.kind == Kind::Length) add_limits(id);
        if (!site.is_free_size()) continue;
        if (site.rule != Rule::Highest && site.draws > 1) add(id).rule = Rule::Highest;
        if (is_cheap || site.line == plan.last_line)
            for (Number margin = 0; margin <= std::min(9LL, 1 + site.peak / 10); margin++)
                add(id).margin = margin;
    }
    // Other rules. A check is usually about the last line, so its sites go first.
    for (bool is_on_last_line : {true, false})
        for (int rule = 0; rule <= int(Rule::Lowest); rule++)
            for (int id : recent) {
                const Site& site = plan.sites[id];
                if ((site.line == plan.last_line) != is_on_last_line) continue;
                if (!site.suits(Rule(rule)) || (Rule(rule) == site.rule && !is_cheap)) continue;
                if (is_value(site) || (rule == 0 && site.role == Role::Unknown))
                    add(id).rule = Rule(rule);
            }
    // Examples, closing lines and other ranges.
    for (int id : recent) {
        const Site& site = plan.sites[id];
        if (site.kind == Kind::Form && !examples.empty()) add(id).copies = !site.copies;
        bool can_end = site.kind == Kind::Form || site.kind == Kind::Number;
        if (site.visits > 1 && (site.ends || (can_end && plan.end == End::TooLong)))
            add(id).ends = !site.ends;
        if (has_roles && site.is_count()) continue;
        Number width = std::min<Word>(span(site.low, site.high), site.reach);
        for (Number reach : {WIDE, width / 2, width / 30, Number(std::sqrt(width)), 1LL})
            add(id).reach = reach;
        if (!has_roles) add(id).reach = 1 + random.below(2 << random.below(8));
        if (is_value(site)) add(id).margin = !site.margin;
        if (site.kind == Kind::Number) add_limits(id);
    }
    return changes;
}

struct Search {
    Plan best;
    Random random;
    Number value_reach = WIDE;
    Number most_steps = SMALL_TRY;  // For one try.
    int attempts = 4;               // A plan must pass this many tries, so that it is not by luck.

    bool has_roles = false;

    // Returns how many tries passed before the first one failed.
    BACKWARDS_RARE int count_passes(Plan& plan) const {
        for (int passes = 0; passes < attempts; passes++) {
            plan.attempt = attempts - 1 - passes;
            if (!run(plan, most_steps)) return passes;
        }
        return attempts;
    }

    // Changes a plan until it passes. First it goes through the single changes in order. When one
    // gets further, it keeps that one and starts again. If none does, it takes random ones, and
    // may also keep one that gets equally far.
    BACKWARDS_RARE bool repair(Plan& plan, Number budget) {
        int passes = count_passes(plan);
        // A large try needs a larger budget, or no change could be tested at all.
        if (budget >= SMALL_REPAIR) budget += std::min(12 * plan.cost, most_steps);
        Number last_step = steps + budget;
        std::vector<Change> changes;
        bool is_in_order = true;
        for (size_t next = 0; passes < attempts && steps < last_step; next++) {
            if (next == 0 || next >= changes.size()) {
                is_in_order = is_in_order && next == 0;
                if (!is_in_order && plan.cost > 20'000) break;
                changes = changes_to(plan, has_roles, random);
                if (changes.empty()) break;
                next = 0;
            }
            const Change& change = changes[is_in_order ? next : random.below(changes.size())];
            Plan changed = plan;
            static_cast<Choice&>(changed.sites[change.id]) = change.choice;
            int new_passes = count_passes(changed);
            Number gain =
                new_passes != passes ? new_passes - passes : changed.progress - plan.progress;
            bool wanders = !is_in_order && gain == 0 && changed.end != End::TooLong &&
                           (changed.time >= plan.time || random.below(4) == 0);
            if (gain > 0 || wanders) {
                plan = changed;
                passes = new_passes;
                next = -1;  // The loop makes this 0.
            }
        }
        return passes == attempts;
    }

    // Takes a plan as the best one, if it passes or can be repaired.
    BACKWARDS_RARE bool adopt(Plan plan, Number budget) {
        if (!repair(plan, budget)) return false;
        best = plan;
        return true;
    }

    BACKWARDS_RARE bool adopt_change(int id, const Choice& choice) {
        Plan plan = best;
        static_cast<Choice&>(plan.sites[id]) = choice;
        return adopt(plan, 0);
    }

    // Undoes the changes that were not needed, and looks for earlier rules that also work.
    BACKWARDS_RARE void simplify() {
        for (int id = 0; id < int(best.sites.size()); id++) {
            if (best.sites[id].draws == 0) continue;
            Choice choice = best.sites[id];
            if ((choice.limit >= 0 && best.sites[id].kind != Kind::Length) || choice.copies) {
                choice.limit = -1, choice.copies = false;
                adopt_change(id, choice);
            }
            if (choice.role != Role::Value) continue;
            if (choice = best.sites[id]; choice.reach != value_reach || choice.margin != 0) {
                choice.reach = value_reach, choice.margin = 0;
                adopt_change(id, choice);
            }
            choice = best.sites[id];
            for (int rule = 0; Rule(rule) < best.sites[id].rule; rule++) {
                choice.rule = Rule(rule);
                if (rule == 0 || best.sites[id].suits(choice.rule)) adopt_change(id, choice);
            }
        }
    }

    // Moves the first value of a site a little, and watches what happens to the rest of the input.
    // `known` has the roles of the later sites.
    BACKWARDS_RARE Role role_of(int id, const Plan& known) const {
        const Site& site = best.sites[id];
        if (site.kind == Kind::Length || site.kind == Kind::Rounds || site.draws == 0)
            return site.role;
        if (site.role == Role::Size) return site.role;
        for (const Site& other : best.sites)
            if (other.kind == Kind::Length && other.limit == id) return Role::Size;
        // A few values that change the length of a line are the types of a query.
        if (site.kind != Kind::Number || span(site.low, site.high) < (site.draws > 1 ? 8 : 2))
            return Role::Value;
        bool adds_reads = false, repeats_size = false;
        for (Number nudge : {1, -1, 2, -2, 4}) {
            Plan moved = best;
            Try setup;
            setup.nudged_site = id, setup.nudge = nudge;
            bool is_valid = run(moved, most_steps, setup);
            if (moved.sites[id].first_value <= 0) continue;
            auto follows = [&](Number before, Number after) {
                return nudge > 0 ? after > before : is_valid && after < before;
            };
            adds_reads = adds_reads || follows(best.time, moved.time);
            for (int other = id + 1; other < int(best.sites.size()); other++) {
                const Site &before = best.sites[other], &after = moved.sites[other];
                if (before.draws == 0 || after.draws == 0) continue;
                bool is_inside = site.draws == 1 || before.draws > site.draws;
                if (is_inside && before.kind == Kind::Number &&
                    before.first_high != after.first_high)
                    return Role::Size;
                bool is_word = before.kind == Kind::Length && before.high < 1000;
                if (known.sites[other].is_free_size() && !is_word &&
                    follows(before.draws, after.draws))
                    repeats_size = true;
            }
        }
        return repeats_size ? Role::Cases : adds_reads ? Role::Size : Role::Value;
    }

    // Finds a small valid plan, and the roles of its sites.
    BACKWARDS_RARE bool start() {
        for (Number reach : {5, 2, 1}) {
            best.new_reach = reach;
            most_steps = reach == 1 ? SMALL_TRY : SMALL_TRY / 20;
            if (adopt(best, SMALL_REPAIR)) break;
            attempts = 1;
        }
        most_steps = SMALL_TRY;
        if (best.end != End::Valid) return false;
        simplify();
        assign_roles();
        if (has_roles && adopt(resized(Role::Cases, 2), SMALL_REPAIR)) simplify();
        // The repairs may have uncovered more sites, or tied a length to a number.
        if (has_roles) assign_roles();
        return true;
    }

    // Gives each site its role, and each value its whole range.
    BACKWARDS_RARE void assign_roles() {
        Plan narrow = best;
        for (int id = best.sites.size() - 1; id >= 0; id--)
            narrow.sites[id].role = role_of(id, narrow);
        narrow.new_reach = value_reach;
        Plan wide = narrow;  // `narrow` keeps the values as they are, in case the wide ones fail.
        for (size_t id = 0; id < wide.sites.size(); id++) {
            Site &site = wide.sites[id], &kept = narrow.sites[id];
            if (site.role == best.sites[id].role) continue;
            if (site.role == Role::Value) {
                site.reach = value_reach;
                kept.role = best.sites[id].role;
            } else {
                site.rule = kept.rule = Rule::Random;
                site.reach = 5, site.limit = kept.limit = -1;
            }
        }
        bool had_roles = std::exchange(has_roles, true);
        if (!adopt(wide, SMALL_REPAIR)) {
            has_roles = adopt(narrow, SMALL_REPAIR) || had_roles;
            for (size_t id = 0; id < wide.sites.size(); id++)
                if (wide.sites[id].role == Role::Value) adopt_change(id, wide.sites[id]);
        }
        simplify();
    }

    // Uses the rules of a style at each site that is free to take any value.
    BACKWARDS_RARE void apply(const Style& style) {
        for (int id = 0; id < int(best.sites.size()); id++) {
            Site site = best.sites[id];
            if (site.rule != Rule::Random || site.draws == 0) continue;
            if (site.role == Role::Value)
                site.rule = site.draws == 1 ? style.single : style.repeated;
            else if (site.role != Role::Unknown && style.cases != Cases::Many)
                site.rule = Rule::Highest;
            // The alternatives of a pattern are types of query, so they stay mixed.
            bool is_type = site.kind == Kind::Form && site.role == Role::Value;
            if (site.rule != Rule::Random && !is_type) adopt_change(id, site);
        }
    }

    // `best` with another reach for every site that has a role, or only for one such site.
    BACKWARDS_RARE Plan resized(Role role, Number reach, int only = -1) const {
        Plan plan = best;
        for (int id = 0; id < int(plan.sites.size()); id++)
            if (plan.sites[id].role == role && (only < 0 || id == only))
                plan.sites[id].reach = reach, plan.sites[id].margin = 0;
        return plan;
    }

    // Raises a size, or all sizes together, as far as the validator and `most_steps` allow.
    // If the target fails, a binary search on the logarithm keeps most of the tries small.
    BACKWARDS_RARE void grow(Role role, Number target, int only = -1) {
        auto extent = [&](const Plan& plan, Number Trace::*field) {
            Number largest = 0;
            for (int id = 0; id < int(plan.sites.size()); id++) {
                const Site& site = plan.sites[id];
                if (site.role == role && site.limit < 0 && (only < 0 || id == only))
                    largest = std::max(largest, site.*field);
            }
            return largest;
        };
        Number good = extent(best, &Trace::peak), bad = 0;
        bool is_capped = false, is_too_long = false;
        for (Number reach = target; steps < 3 * std::max(most_steps, LARGE_TRY);) {
            Plan plan = resized(role, reach, only);
            if (repair(plan, reach == target ? SMALL_REPAIR : SMALL_REPAIR / 8)) {
                best = plan;
                if (reach == target) break;
                good = reach;
            } else {
                bad = std::min(reach, std::max(extent(plan, &Trace::high), good));
                is_capped = only >= 0 && is_refused_at_once(plan, only);
                is_too_long = plan.end == End::TooLong;
            }
            if (bad - good <= std::max(1LL, good / 16)) break;
            if (is_too_long && best.cost > most_steps / 8) break;
            reach = std::max<Number>(good + 1, std::sqrt(double(good + 1) * bad));
        }
        if (only >= 0) best.sites[only].is_capped = is_capped && bad - good <= good / 10 + 1;
    }

    // A check on the line of a size is about that size. But the line of a string has its letters
    // too, so there the pattern is trusted if it has a bound.
    static bool is_refused_at_once(const Plan& plan, int id) {
        const Site& site = plan.sites[id];
        if (site.kind == Kind::Length && site.high != OPEN_LENGTH) return false;
        return plan.end == End::Rejected && site.line == plan.last_line;
    }

    bool has_size() const {
        return std::any_of(best.sites.begin(), best.sites.end(), std::mem_fn(&Site::is_free_size));
    }

    // Grows all sizes together. If that stops short, each one may still grow alone.
    BACKWARDS_RARE void grow_sizes(Number target) {
        int count = 0;
        for (const Site& site : best.sites) count += site.is_free_size();
        if (count > 1) grow(Role::Size, target);
        for (int id = 0; id < int(best.sites.size()); id++) {
            const Site& site = best.sites[id];
            bool is_done = site.reach == target || site.peak == site.high;
            if (site.is_free_size() && !is_done && best.cost <= most_steps / 2)
                grow(Role::Size, target, id);
        }
    }

    BACKWARDS_RARE void grow_cases(Number target) {
        for (int id = 0; id < int(best.sites.size()); id++)
            if (best.sites[id].role == Role::Cases && best.cost <= most_steps / 2)
                grow(Role::Cases, target, id);
    }

    // An input such as "N K" has no size. Its numbers decide the work, so they grow like sizes.
    // If their highest values fail, they start from where they are.
    BACKWARDS_RARE void make_numbers_sizes() {
        for (bool is_at_top : {true, false}) {
            Plan plan = best;
            for (Site& site : plan.sites) {
                if (!site.is_single_number()) continue;
                site.role = Role::Size;
                site.rule = Rule::Highest;
                site.margin = 0;
                site.reach = is_at_top ? WIDE : site.value - std::clamp(1LL, site.low, site.high);
            }
            if (adopt(plan, SMALL_REPAIR / 4)) return;
        }
    }

    // Grows the small plan towards the upper bounds.
    BACKWARDS_RARE void search_full(const Style& style) {
        if (style.cases != Cases::Many) adopt(resized(Role::Cases, 0), SMALL_REPAIR / 4);
        // Some checks rarely fail in a tiny input. It is cheaper to meet them in a middling one.
        if (attempts > 1) attempts = 6;
        for (Number reach = 30; reach < 10'000 && best.cost < 2'000; reach *= 15) {
            if (style.cases == Cases::Many && reach > 30) break;
            if (!adopt(resized(Role::Size, reach), 2 * SMALL_REPAIR)) break;
            if (reach == 30) simplify();
            attempts = std::min(attempts, 3);
        }
        attempts = 1;
        apply(style);
        bool has_cases = false;
        for (const Site& site : best.sites) has_cases |= site.role == Role::Cases && site.draws > 0;
        if (style.cases == Cases::Many && has_cases) {
            most_steps = 2 * SMALL_TRY;
            adopt(resized(Role::Size, random.below(12)), SMALL_REPAIR / 4);
            return grow_cases(WIDE);
        }
        most_steps = style.most_steps;
        if (style.single == Rule::Highest && !has_size()) make_numbers_sizes();
        grow_sizes(WIDE);
        if (style.cases == Cases::One) return;
        // A validator often allows far more cases than any judge has, so they get fewer steps.
        most_steps = style.repeated == Rule::Random ? LARGE_TRY : 2 * SMALL_TRY;
        grow_cases(WIDE);
    }

    // Gives each size a random value within the reach.
    BACKWARDS_RARE void search_narrow(const Style& style, Number reach) {
        if (random.below(3) == 0) apply(style);
        attempts = 1;
        best.attempt = 0;
        most_steps = SMALL_TRY;
        for (int draw = 0; draw < 4; draw++) {
            Plan plan = best;
            for (Site& site : plan.sites) {
                // The larger of two draws, from -1, which stands for the lowest value.
                Number drawn = std::max(random.below(reach + 2), random.below(reach + 2)) - 1;
                if (site.role == Role::Size) site.reach = drawn;
                if (site.role == Role::Cases) site.reach = std::clamp(drawn, 0LL, 3LL);
            }
            if (adopt(plan, SMALL_REPAIR / 8)) return;
        }
        if (reach > 5) grow_sizes(reach);
    }

    // README.md gives this definition in words.
    BACKWARDS_RARE bool is_at_bounds() const {
        const Site* widest = nullptr;
        bool is_copied = false;
        for (const Site& site : best.sites) {
            bool must_be_high = site.is_free_size() || (!has_size() && site.is_single_number());
            if (must_be_high && !site.is_near_top() && !site.is_capped) return false;
            is_copied |= site.copies;
            if (site.draws == 0 || site.kind != Kind::Number || site.role == Role::Cases) continue;
            if (!widest || span(site.low, site.high) >= span(widest->low, widest->high))
                widest = &site;
        }
        return has_roles && (has_size() || (widest ? widest->is_near_top() : !is_copied));
    }

    BACKWARDS_RARE void print_plan(bool is_full) const {
        std::printf("%s %llu %llu %lld", is_full ? "full" : "short", best.seed, best.attempt,
                    best.new_reach);
        for (const Site& site : best.sites)
            std::printf(" %llu,%d,%d,%lld,%lld,%d,%d,%d,%llu", site.key, int(site.role),
                        int(site.rule), site.reach, site.margin, site.limit, site.ends, site.copies,
                        site.salt);
        std::printf("\n");
        std::fflush(stdout);
    }
};

BACKWARDS_RARE inline void search(Word seed, Number reach) {
    Search search;
    search.best.seed = seed;
    search.random.state = mix(seed);
    // Some small inputs keep their wide values, so that they can overflow.
    if (reach > 0 && seed % 4 != 2) search.value_reach = reach;
    if (!search.start()) return;
    search.print_plan(false);  // This one stands if a larger try crashes the validator.
    if (reach > 0)
        search.search_narrow(STYLES[seed % 8], reach);
    else if (search.has_roles)
        search.search_full(STYLES[seed % 8]);
    search.print_plan(reach == 0 && search.is_at_bounds());
}

// The search calls `main` many times, and the validator's global variables keep their values.
// So only the single try of a new process can show that an input is valid.
BACKWARDS_RARE inline void replay(int count, char** words) {
    auto next = [](char*& rest) { return std::strtoull(rest + (*rest == ','), &rest, 10); };
    Plan plan;
    plan.seed = next(words[0]);
    plan.attempt = next(words[1]);
    plan.new_reach = next(words[2]);
    for (int i = 3; i < count; i++) {
        char* rest = words[i];
        static_cast<Choice&>(plan.sites.emplace_back()) = {
            next(rest),         Role(next(rest)),   Rule(next(rest)),
            Number(next(rest)), Number(next(rest)), int(next(rest)),
            next(rest) != 0,    next(rest) != 0,    next(rest)};
    }
    Try setup;
    setup.keeps_text = true;
    if (!run(plan, 2 * HUGE_TRY, setup)) return;
    std::fputs("BEGIN\n", stdout);
    std::fwrite(now.text.data(), 1, now.text.size(), stdout);
    std::fputs("END\n", stdout);
}

BACKWARDS_RARE inline void read_examples() {
    static std::string all;
    for (int c; (c = std::getchar()) != EOF;) all += char(c);
    Number number = 0;
    for (Text rest = all; !rest.empty();) {
        if (take(rest, '\0')) {
            if (closing_line.empty() && !examples.empty()) closing_line = examples.back().text;
            number = 0;
            continue;
        }
        examples.push_back({number++, rest.substr(0, rest.find('\n'))});
        rest.remove_prefix(std::min(examples.back().text.size() + 1, rest.size()));
    }
    // A first line of digits is usually a count, and says nothing about the strings.
    for (auto [number, line] : examples)
        if (number > 0 || line.find_first_not_of("0123456789 ") != Text::npos)
            for (char c : line) is_example_letter[c & 255] = true;
}

// The first call takes over the process. Later calls come from a try, and return at once.
BACKWARDS_RARE inline void take_over(int argc, char** argv) {
    if (now.plan) return;
#ifdef _WIN32
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
#endif
    read_examples();
    if (argc == 4 && argv[1] == Text("search"))
        search(std::strtoull(argv[2], nullptr, 10), std::atoll(argv[3]));
    if (argc >= 5 && argv[1] == Text("replay")) replay(argc - 2, argv + 2);
    std::fflush(stdout);
    std::_Exit(0);
}

// ---- The calls of testlib ----

// The last parameter of a read is the line of the call, which the compiler fills in.
#define BACKWARDS_PLACE Text name = "", int line = __builtin_LINE()

struct Input {
    int readInt(int low, int high, BACKWARDS_PLACE) {
        return read_integer(low, high, key_of(name, line));
    }
    Number readLong(Number low, Number high, BACKWARDS_PLACE) {
        return read_integer(low, high, key_of(name, line));
    }
    Word readUnsignedLong(Word low, Word high, BACKWARDS_PLACE) {
        if (low > LLONG_MAX) stop();
        return read_integer(low, std::min<Word>(high, LLONG_MAX), key_of(name, line));
    }
    int readInt(int line = __builtin_LINE()) { return readInt(INT_MIN, INT_MAX, "", line); }
    Number readLong(int line = __builtin_LINE()) {
        return readLong(LLONG_MIN, LLONG_MAX, "", line);
    }
    std::vector<int> readInts(int count, int low, int high, BACKWARDS_PLACE) {
        return read_integers(count, low, high, key_of(name, line));
    }
    std::vector<Number> readLongs(int count, Number low, Number high, BACKWARDS_PLACE) {
        return read_integers(count, low, high, key_of(name, line));
    }
    double readDouble(double low, double high, BACKWARDS_PLACE) {
        return read_real(low, high, 0, 3, key_of(name, line));
    }
    double readStrictDouble(double low, double high, int fewest, int most, BACKWARDS_PLACE) {
        return read_real(low, high, fewest, most, key_of(name, line));
    }

    std::string readToken(Text pattern = "[^]+", BACKWARDS_PLACE) {
        return read_string(pattern, Extent::Token, key_of(name, line));
    }
    std::string readLine(Text pattern = "[^]*", BACKWARDS_PLACE) {
        return read_string(pattern, Extent::Line, key_of(name, line));
    }
    std::string readWord(Text pattern = "[^]+", BACKWARDS_PLACE) {
        return readToken(pattern, name, line);
    }
    std::string readString(Text pattern = "[^]*", BACKWARDS_PLACE) {
        return readLine(pattern, name, line);
    }

    char readChar(char c) {
        write(Text(&c, 1));
        return c;
    }
    char readChar(int line = __builtin_LINE()) {
        return readChar(char(choose_at(key_of("", line), Kind::Form, ' ', '~')));
    }
    char readSpace() { return readChar(' '); }
    void readEoln() { readChar('\n'); }
    void readEof() {
        if (now.needs_more) stop();
        now.has_read_eof = now.needs_end = true;
    }
    void setTestCase(int) {}

    // Each answer is a promise about the text that follows, and `write` holds the try to it.
    void skipBlanks() {
        if (now.needs_blank && !now.needs_end) readEoln();
        now.forbidden = " \t\n";
    }
    bool eof(int line = __builtin_LINE()) {
        if (now.needs_end || now.needs_more) return now.needs_end;
        now.needs_end = visit_and_end(find_site(key_of("eof", line), Kind::Form));
        now.needs_more = !now.needs_end;
        return now.needs_end;
    }
    bool seekEof(int line = __builtin_LINE()) {
        skipBlanks();
        return eof(line);
    }
    bool eoln(int line = __builtin_LINE()) {
        bool ends = visit_and_end(find_site(key_of("eoln", line), Kind::Form));
        if (ends)
            readEoln();
        else if (now.forbidden.empty())
            now.forbidden = "\n";
        return ends;
    }
};

}  // namespace backwards

// Memory counts as steps, because a validator's sets and tables take most of its time.
__attribute__((noinline)) void* operator new(std::size_t size) {
    backwards::steps += 8 + size / 128;
    if (void* memory = std::malloc(size + 1)) return memory;
    throw std::bad_alloc();
}
__attribute__((noinline)) void operator delete(void* memory) noexcept { std::free(memory); }
__attribute__((noinline)) void operator delete(void* memory, std::size_t) noexcept {
    std::free(memory);
}

inline backwards::Input inf;
enum TResult { _ok, _wa, _pe, _fail };

#define ensuref(condition, ...) backwards::check(bool(condition), __LINE__, __VA_ARGS__)
#define ensure(...) backwards::check(bool(__VA_ARGS__), __LINE__)

inline void registerValidation(int argc, char** argv) { backwards::take_over(argc, argv); }
inline void setTestCase(int) {}
inline void unsetTestCase() {}
[[noreturn]] inline void quitf(TResult, const char*, ...) { backwards::stop(); }

inline std::string format(const char* form, ...) {
    static char text[1 << 16];
    va_list arguments;
    va_start(arguments, form);
    size_t length = std::vsnprintf(text, sizeof text, form, arguments);
    va_end(arguments);
    if (length >= sizeof text) backwards::stop();
    backwards::steps += 4;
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
