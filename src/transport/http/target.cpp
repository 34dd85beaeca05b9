#include <boost/url/parse.hpp>

#include "transport/http/message.hpp"

namespace waybill::http {

Result<Target> parse_target(std::string_view text) {
  const auto url =
      text.starts_with('/') ? boost::urls::parse_origin_form(text) : boost::urls::parse_uri(text);
  if (!url) return Error{ErrorKind::invalid, "the URL holds a character that must be percent-encoded"};
  Target target;
  for (std::string segment : url->segments()) target.path.push_back(std::move(segment));
  if (!target.path.empty() && target.path.back().empty()) target.path.pop_back();
  // Clients that encode a query as a form write a space as '+'.
  const boost::urls::encoding_opts form{true};
  for (const auto parameter : url->encoded_params()) {
    target.query.push_back({parameter.key.decode(form), parameter.value.decode(form)});
  }
  return target;
}

}  // namespace waybill::http
