#include "standards/import/draft.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "base/text.hpp"

namespace waybill::standards::import {
namespace {

constexpr std::size_t label_max_bytes = 70;

/// `rivals` are the tags that could come next if the loop that holds `places` ended.
void enclose(std::vector<DraftPlace>& places, std::set<std::string> rivals) {
  for (auto place = places.end(); place != places.begin();) {
    --place;
    const auto bounded = place + 1;
    if (place->tag == "LS" && !place->loop && places.end() - place > 2 && bounded->loop &&
        bounded[1].tag == "LE" && rivals.contains(bounded->tag)) {
      place->loop = true;
      place->members.assign(std::make_move_iterator(bounded), std::make_move_iterator(bounded + 2));
      place->members.back().required = true;
      places.erase(bounded, bounded + 2);
    } else if (place->loop) {
      std::set<std::string> outer = rivals;
      outer.insert(place->tag);
      enclose(place->members, std::move(outer));
    }
    if (place == places.begin() || place[-1].tag != "LS") rivals.insert(place->tag);
  }
}

}  // namespace

void enclose_bounded_loops(std::vector<DraftPlace>& structure) { enclose(structure, {}); }

Choice::Choice(const Options& options) {
  for (const auto& [words, names] : {std::pair{&options.codes, &codes_}, {&options.without, &without_}}) {
    for (std::string_view word : *words) {
      while (!word.empty()) names->emplace(take_field(word, ','), false);
    }
  }
}

bool Choice::ask(Found& names, std::string_view name) {
  const auto found = names.find(name);
  if (found != names.end()) found->second = true;
  return found != names.end();
}

bool Choice::wants_codes(std::string_view number) {
  const bool by_number = ask(codes_, number);
  return ask(codes_, "all") || by_number;
}

Result<> Choice::check_all_found() const {
  for (const auto& [option, names] : {std::pair{"--codes", &codes_}, {"--without", &without_}}) {
    for (const auto& [name, found] : *names) {
      if (!found)
        return Error{ErrorKind::not_found,
                     fmt::format("the sources hold nothing for {} {}", option, printable(name))};
    }
  }
  return {};
}

bool is_x12_type(std::string_view word) {
  if (word.starts_with('N')) return is_run(word.substr(1), digits, 0, 1);
  return word == "AN" || word == "ID" || word == "DT" || word == "TM" || word == "R" || word == "B";
}

bool is_rule(std::string_view word, std::size_t position_count) {
  if (take_run(word, "PRECL").size() != 1 || word.size() < 4 || word.size() % 2 != 0) return false;
  for (; !word.empty(); word.remove_prefix(2)) {
    const std::size_t position = parse_number<std::size_t>(word.substr(0, 2)).value_or(0);
    if (position == 0 || position > position_count) return false;
  }
  return true;
}

bool is_code(std::string_view word) {
  const auto plain = [](unsigned char letter) { return std::isgraph(letter) != 0; };
  return !word.empty() && word.size() <= 35 && std::ranges::all_of(word, plain) &&
         word.find_first_of(",!*:/#@") == std::string_view::npos;
}

std::string to_label(std::string_view name) {
  std::string label;
  for (const unsigned char letter : name) {
    if (letter == '\'') continue;
    if (std::isalnum(letter) != 0) {
      label += static_cast<char>(std::tolower(letter));
    } else if (!label.empty() && label.back() != ' ') {
      label += ' ';
    }
  }
  if (label.size() > label_max_bytes)
    label.resize(std::min(label.rfind(' ', label_max_bytes), label_max_bytes));
  if (label.ends_with(' ')) label.pop_back();
  return label;
}

std::string to_hyphenated(std::string_view name) {
  std::string label = to_label(name);
  std::ranges::replace(label, ' ', '-');
  return label;
}

}  // namespace waybill::standards::import
