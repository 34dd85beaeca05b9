#include "translator/xml_response.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "base/id.hpp"
#include "base/text.hpp"
#include "syntax/xml/nodes.hpp"

namespace waybill::translator {
namespace {

constexpr std::string_view ubl_response = "xml/ubl/ApplicationResponse";
constexpr std::string_view cxml_response = "xml/cxml/Response";

pugi::xml_node add_text(pugi::xml_node parent, const char* name, std::string_view text) {
  const pugi::xml_node element = parent.append_child(name);
  element.text() = printable(text).c_str();
  return element;
}

/// The party by the endpoint that the document gave for it if that is its own, and else by its first id.
void add_party(pugi::xml_node response, const char* name, const XmlAnswered& answered, std::string_view path,
               const Identity& identity) {
  const pugi::xml_node party = response.append_child(name);
  for (const pugi::xml_node endpoint : xml::select(answered.root, fmt::format("{}/**/EndpointID", path))) {
    const std::string id{trimmed(xml::text_of(endpoint))};
    const std::string scheme = printable(xml::cut_short(endpoint.attribute("schemeID").value(), 35));
    const auto is_it = [&](const std::string& own) {
      return own == id || own == fmt::format("{}:{}", scheme, id);
    };
    if (path.empty() || std::ranges::none_of(identity.xml, is_it)) continue;
    pugi::xml_node added = add_text(party, "cbc:EndpointID", id);
    if (!scheme.empty()) added.append_attribute("schemeID") = scheme.c_str();
    return;
  }
  if (!identity.xml.empty()) add_text(party, "cbc:EndpointID", identity.xml.front());
}

/// The codes are UN/CEFACT's 4343, as Peppol's message level response uses them.
void write_ubl(pugi::xml_document& out, const XmlAnswered& answered, const std::string& id,
               const std::string& now) {
  const auto space = [](std::string_view name) {
    return fmt::format("urn:oasis:names:specification:ubl:schema:xsd:{}-2", name);
  };
  const Transaction& transaction = answered.transaction;
  pugi::xml_node root = out.append_child("ApplicationResponse");
  root.append_attribute("xmlns") = space("ApplicationResponse").c_str();
  root.append_attribute("xmlns:cac") = space("CommonAggregateComponents").c_str();
  root.append_attribute("xmlns:cbc") = space("CommonBasicComponents").c_str();
  add_text(root, "cbc:UBLVersionID", "2.1");
  add_text(root, "cbc:ID", id);
  add_text(root, "cbc:IssueDate", now.substr(0, 10));
  add_text(root, "cbc:IssueTime", now.substr(11, 8) + 'Z');
  add_party(root, "cac:SenderParty", answered, answered.kind.type->receiver, answered.profile.receiver);
  add_party(root, "cac:ReceiverParty", answered, answered.kind.type->sender, answered.profile.sender);

  pugi::xml_node about = root.append_child("cac:DocumentResponse");
  const pugi::xml_node response = about.append_child("cac:Response");
  add_text(response, "cbc:ResponseCode", transaction.sound ? "AP" : "RE");
  for (const document::Diagnostic& found : transaction.diagnostics)
    add_text(response, "cbc:Description", describe(found));
  const pugi::xml_node reference = about.append_child("cac:DocumentReference");
  add_text(reference, "cbc:ID", transaction.key.empty() ? "unknown" : transaction.key);
  add_text(reference, "cbc:DocumentType", answered.kind.name.substr(answered.kind.family->prefix.size()));
}

struct CxmlStatus {
  int code;
  const char* text;
};

CxmlStatus status_of(const Transaction& transaction) {
  if (transaction.sound) return {200, "OK"};
  const auto breaks = [&](std::string_view rule) {
    return std::ranges::count(transaction.diagnostics, rule, &document::Diagnostic::rule) > 0;
  };
  if (breaks("sender-id") || breaks("receiver-id")) return {401, "Unauthorized"};
  if (breaks("unsupported-type")) return {450, "Not Implemented"};
  if (breaks("xml-syntax") || breaks("xml-encoding")) return {406, "Not Acceptable"};
  return {400, "Bad Request"};
}

void write_cxml(pugi::xml_document& out, const XmlAnswered& answered, const std::string& id,
                const std::string& now) {
  out.append_child(pugi::node_doctype)
      .set_value(R"(cXML SYSTEM "http://xml.cxml.org/schemas/cXML/1.2.014/cXML.dtd")");
  pugi::xml_node root = out.append_child("cXML");
  root.append_attribute("payloadID") = (id + "@waybill").c_str();
  root.append_attribute("timestamp") = (now.substr(0, 19) + "+00:00").c_str();

  // A Response has no place for the request's id, and in a mailbox nothing else ties the two.
  std::string text = printable(
      fmt::format("payloadID {}", xml::cut_short(answered.root.attribute("payloadID").value(), 256)));
  for (const document::Diagnostic& found : answered.transaction.diagnostics) text += '\n' + describe(found);
  pugi::xml_node status = root.append_child("Response").append_child("Status");
  status.append_attribute("code") = status_of(answered.transaction).code;
  status.append_attribute("text") = status_of(answered.transaction).text;
  status.text() = text.c_str();
}

}  // namespace

std::vector<Acknowledgement> respond(const XmlAnswered& answered, Time now) {
  const std::string& type = answered.kind.name;
  const bool is_ubl = type.starts_with("xml/ubl/");
  if ((!is_ubl && !type.starts_with("xml/cxml/")) || type == ubl_response || type == cxml_response) return {};

  pugi::xml_document response;
  pugi::xml_node declaration = response.append_child(pugi::node_declaration);
  declaration.append_attribute("version") = "1.0";
  declaration.append_attribute("encoding") = "UTF-8";
  (is_ubl ? write_ubl : write_cxml)(response, answered, new_id(now), to_iso8601(now));
  std::ostringstream text;
  response.save(text, "  ");
  return {{std::string{is_ubl ? ubl_response : cxml_response}, text.str(), answered.transaction.test}};
}

}  // namespace waybill::translator
