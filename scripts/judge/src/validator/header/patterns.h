// The patterns of testlib, such as `[a-z]{1,10}|END`.

// One character or class of a pattern, with its count.
struct Part {
    bool allows[256] = {};
    bool is_negated = false;
    Number fewest = 1, most = 1;
    std::string letters;  // The characters that `Writer` uses.
};
using Form = std::vector<Part>;
constexpr Number UNBOUNDED = INT_MAX;

inline bool take(Text& rest, char sign) {
    if (rest.empty() || rest[0] != sign) return false;
    rest.remove_prefix(1);
    return true;
}

// Removes a character from the front of a pattern. A backslash makes any character plain.
inline unsigned char take_character(Text& rest) {
    take(rest, '\\');
    if (rest.empty()) stop(End::Unknown);
    return std::exchange(rest, rest.substr(1))[0];
}

inline Number take_count(Text& rest) {
    size_t digits = std::min(rest.find_first_not_of("0123456789"), rest.size());
    if (digits == 0) stop(End::Unknown);
    return std::min(std::atoll(std::exchange(rest, rest.substr(digits)).data()), UNBOUNDED);
}

inline Part take_part(Text& rest) {
    Part part;
    bool is_class = take(rest, '[');
    part.is_negated = is_class && take(rest, '^');
    if (!is_class) part.allows[take_character(rest)] = true;
    while (is_class && !take(rest, ']')) {
        int first = take_character(rest), last = first;
        if (rest.substr(0, 2) != "-]" && take(rest, '-')) last = take_character(rest);
        if (first > last) stop(End::Unknown);
        std::fill(part.allows + first, part.allows + last + 1, true);
    }
    for (bool& allowed : part.allows) allowed = allowed != part.is_negated;

    if (take(rest, '?')) {
        part.fewest = 0;
    } else if (take(rest, '*')) {
        part.fewest = 0, part.most = UNBOUNDED;
    } else if (take(rest, '+')) {
        part.most = UNBOUNDED;
    } else if (take(rest, '{')) {
        part.fewest = take_count(rest);
        part.most = take(rest, ',') ? take_count(rest) : part.fewest;
        if (!take(rest, '}')) stop(End::Unknown);
    }
    return part;
}

struct Pattern {
    std::string source;
    std::vector<Form> forms;

    // Says whether it is another pattern than before.
    // testlib ignores a space that has no backslash, even in a class.
    bool become(Text text) {
        if (text == source && !forms.empty()) return false;
        std::string plain(text);
        for (size_t i = 0; i < plain.size(); i += plain[i] == '\\' ? 2 : 1)
            while (plain[i] == ' ') plain.erase(i, 1);
        source = text;
        forms.clear();
        add_forms(plain, {});
        return true;
    }

    // Adds each form that `rest` can give to `form`. As in testlib, parentheses are a group only
    // when they enclose all that is left. Anywhere else they are plain characters.
    void add_forms(Text rest, Form form) {
        size_t first_close = Text::npos;
        int depth = 0;
        for (size_t i = 0; i < rest.size() && depth >= 0; i += rest[i] == '\\' ? 2 : 1) {
            depth += (rest[i] == '(') - (rest[i] == ')');
            if (rest[i] == ')' && depth == 0) first_close = std::min(first_close, i);
            if (rest[i] == '|' && depth == 0) {
                add_forms(rest.substr(0, i), form);
                return add_forms(rest.substr(i + 1), form);
            }
        }
        if (depth != 0 || rest.empty()) stop(End::Unknown);
        if (rest[0] == '(' && first_close == rest.size() - 1)
            return add_forms(rest.substr(1, rest.size() - 2), form);
        form.push_back(take_part(rest));
        if (!rest.empty()) return add_forms(rest, form);
        forms.push_back(form);
    }

    // As in testlib, each part takes all that it can, and never gives anything back.
    bool matches(Text text) const {
        for (const Form& form : forms) {
            size_t end = 0;
            bool fits = true;
            for (const Part& part : form) {
                size_t start = end, last = std::min<Word>(text.size(), start + part.most);
                while (end < last && part.allows[text[end] & 255]) end++;
                fits = fits && Number(end - start) >= part.fewest;
            }
            if (fits && end == text.size()) return true;
        }
        return false;
    }
};
