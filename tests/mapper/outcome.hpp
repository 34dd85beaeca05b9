#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include "mapper/map.hpp"

namespace waybill::mapper {

/// A small order, as the translator would give it.
extern const std::string_view order;

/// The result of the map `text` as JSON, "" if it gives nothing, or the error's message.
/// It is 2026-03-02 00:00, the map's file is "m", and `$envelope` and `$partner` are small objects.
std::string outcome(std::string_view text, std::string_view input = order, Limits limits = {});

/// JSONata's code at the end of an error's message. Anything else is left as it is.
std::string code_of(const std::string& outcome);

/// `wanted` is JSON, "" for nothing, or an error's code.
struct Case {
  std::string_view text, wanted;
};

void expect_outcomes(std::initializer_list<Case> cases);

}  // namespace waybill::mapper
