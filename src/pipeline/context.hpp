#pragma once

#include "base/clock.hpp"
#include "config/home.hpp"
#include "store/store.hpp"

namespace waybill::pipeline {

/// What every stage works with. All of it outlives the stages.
struct Context {
  store::Store& store;
  const Clock& clock;
  const config::Home& home;
};

/// The actor of what the stages do by themselves.
inline constexpr std::string_view gateway = "gateway";

/// Payloads that wait to be translated, grouped by partner. An entry's body is a payload's id.
inline constexpr std::string_view inbound_list = "inbound";

}  // namespace waybill::pipeline
