#include "syntax/xml/xerces.hpp"

#include <unicode/unistr.h>

#include <mutex>
#include <xercesc/util/NetAccessors/Curl/CurlNetAccessor.hpp>
#include <xercesc/util/PlatformUtils.hpp>
#include <xercesc/util/regx/RangeToken.hpp>

// Xerces makes one CurlNetAccessor as it starts. With these definitions the linker leaves the real one
// in the archive, so no setting and no document can make Xerces reach the network.
namespace XERCES_CPP_NAMESPACE {

const XMLCh CurlNetAccessor::fgMyName[] = u"NoNetwork";
CurlNetAccessor::CurlNetAccessor() = default;
CurlNetAccessor::~CurlNetAccessor() = default;
void CurlNetAccessor::initCurl() {}
void CurlNetAccessor::cleanupCurl() {}
BinInputStream* CurlNetAccessor::makeNew(const XMLURL&, const XMLNetHTTPInfo*) { return nullptr; }

}  // namespace XERCES_CPP_NAMESPACE

// A character class of an xs:pattern builds its table at its first match, with no lock, although schemas are
// shared between threads. The linker sends every call of RangeToken::match here.
bool match_in_range(xercesc::RangeToken* range,
                    XMLInt32 character) asm("__real__ZN11xercesc_3_210RangeToken5matchEi");
bool match_in_range_safely(xercesc::RangeToken* range,
                           XMLInt32 character) asm("__wrap__ZN11xercesc_3_210RangeToken5matchEi");

bool match_in_range_safely(xercesc::RangeToken* range, XMLInt32 character) {
  static std::mutex mutex;
  const std::scoped_lock lock{mutex};
  return match_in_range(range, character);
}

namespace waybill::xml {

void start_xerces() {
  static std::once_flag started;
  std::call_once(started, [] { xercesc::XMLPlatformUtils::Initialize(); });
}

std::string to_utf8(const XMLCh* text) {
  std::string converted;
  return icu::UnicodeString{text}.toUTF8String(converted);
}

std::basic_string<XMLCh> to_utf16(std::string_view text) {
  const auto converted = icu::UnicodeString::fromUTF8(text);
  return {converted.getBuffer(), static_cast<std::size_t>(converted.length())};
}

}  // namespace waybill::xml
