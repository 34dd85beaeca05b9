// Checks a waiver when it is loaded, so that one which could never take effect is a mistake in its file.
#pragma once

#include "base/result.hpp"
#include "translator/profile.hpp"

namespace waybill::standards {
class Catalog;
}

namespace waybill::translator {

// An error says what is wrong: an unknown rule, with the one likely meant; a rule that cannot be waived;
// a place that the rule is never found in; no reason. A null `catalog` is the built-in one.

/// For one of AcceptedType::waivers.
Result<> check_waiver(const Waiver& waiver, const AcceptedType& type, const standards::Catalog* catalog);
/// For one of Profile::waivers, once the profile has its types.
Result<> check_waiver(const Waiver& waiver, const Profile& profile, const standards::Catalog* catalog);

}  // namespace waybill::translator
