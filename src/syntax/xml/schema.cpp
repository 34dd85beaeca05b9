#include "syntax/xml/schema.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <functional>
#include <xercesc/framework/MemBufInputSource.hpp>
#include <xercesc/framework/XMLGrammarPoolImpl.hpp>
#include <xercesc/parsers/SAX2XMLReaderImpl.hpp>
#include <xercesc/sax/Locator.hpp>
#include <xercesc/sax2/DefaultHandler.hpp>
#include <xercesc/util/XMLEntityResolver.hpp>
#include <xercesc/validators/schema/SchemaGrammar.hpp>

#include "base/byte_source.hpp"
#include "syntax/xml/grammar.hpp"
#include "syntax/xml/xerces.hpp"

namespace waybill::xml {
namespace {

using namespace xercesc;
using ReadFile = std::function<Result<std::string>(const std::string& path)>;

/// Gives Xerces the files of a schema, and keeps the first thing that goes wrong.
class Loader final : public DefaultHandler, public XMLEntityResolver {
 public:
  explicit Loader(ReadFile read) : read_{std::move(read)} {}

  Result<void> load(const std::filesystem::path& xsd, XMLGrammarPool& pool) {
    SAX2XMLReaderImpl reader{XMLPlatformUtils::fgMemoryManager, &pool};
    reader.setFeature(XMLUni::fgSAX2CoreValidation, true);
    reader.setFeature(XMLUni::fgXercesSchemaFullChecking, true);
    reader.setFeature(XMLUni::fgXercesHandleMultipleImports, true);
    reader.setFeature(XMLUni::fgXercesDisableDefaultEntityResolution, true);
    reader.setErrorHandler(this);
    reader.setXMLEntityResolver(this);
    root_ = xsd.lexically_normal();
    const auto source = source_of(TRY(read_(root_)), root_);
    const auto* const grammar = reader.loadGrammar(*source, xercesc::Grammar::SchemaGrammarType, true);
    if (grammar == nullptr) fail(nullptr, 1, "this is not an XML Schema");
    return outcome_;
  }

 private:
  using DefaultHandler::resolveEntity;

  InputSource* resolveEntity(XMLResourceIdentifier* wanted) override {
    // Some published schemas name the DTD of XML Schema, which adds nothing to them.
    if (wanted->getResourceIdentifierType() == XMLResourceIdentifier::ExternalEntity) {
      return source_of("", "").release();
    }
    const std::string location = to_utf8(wanted->getSystemId());
    if (location.empty()) return nullptr;
    const auto folder = std::filesystem::path{to_utf8(wanted->getBaseURI())}.parent_path();
    const std::string path = (folder / location).lexically_normal();
    auto content =
        location.find("://") == std::string::npos
            ? read_(path)
            : Error{ErrorKind::invalid,
                    fmt::format("{} is never fetched; save it as a file, and name that", location)};
    if (content) return source_of(std::move(*content), path).release();
    const Locator* const place = wanted->getLocator();
    fail(wanted->getBaseURI(), place != nullptr ? place->getLineNumber() : 0, content.error().message);
    return nullptr;
  }

  void error(const SAXParseException& fault) override {
    fail(fault.getSystemId(), fault.getLineNumber(), to_utf8(fault.getMessage()));
  }
  void fatalError(const SAXParseException& fault) override { error(fault); }

  void fail(const XMLCh* file, XMLFileLoc line, std::string_view message) {
    if (!outcome_) return;
    const std::string name = to_utf8(file);
    outcome_ = Error{ErrorKind::invalid, fmt::format("{}{}: {}", name.empty() ? root_ : name,
                                                     line != 0 ? fmt::format(":{}", line) : "", message)};
  }

  std::unique_ptr<InputSource> source_of(std::string content, const std::string& path) {
    const std::string& kept = contents_.emplace_back(std::move(content));
    return std::make_unique<MemBufInputSource>(reinterpret_cast<const XMLByte*>(kept.data()), kept.size(),
                                               to_utf16(path).c_str());
  }

  ReadFile read_;
  std::string root_;
  std::deque<std::string> contents_;
  Result<void> outcome_;
};

/// Xerces builds these parts of a type when a document first needs them, and takes no lock to do it.
void prepare_for_threads(XMLGrammarPool& pool) {
  for (auto grammars = pool.getGrammarEnumerator(); grammars.hasMoreElements();) {
    auto* const registry = static_cast<SchemaGrammar&>(grammars.nextElement()).getComplexTypeRegistry();
    for (RefHashTableOfEnumerator<ComplexTypeInfo> types{registry}; types.hasMoreElements();) {
      ComplexTypeInfo& type = types.nextElement();
      type.getContentModel();
      type.getFormattedContentModel();
      type.getAttDefList();
    }
  }
}

Result<std::shared_ptr<const Schema>> compile(const std::filesystem::path& xsd, ReadFile read) {
  start_xerces();
  auto pool = std::make_unique<XMLGrammarPoolImpl>();
  try {
    TRY(Loader{std::move(read)}.load(xsd, *pool));
    prepare_for_threads(*pool);
  } catch (const XMLException& fault) {
    return Error{ErrorKind::invalid, fmt::format("{}: {}", xsd.string(), to_utf8(fault.getMessage()))};
  }
  return std::make_shared<const Schema>(std::make_unique<Grammar>(std::move(pool)));
}

}  // namespace

Result<std::shared_ptr<const Schema>> Schema::load(const std::filesystem::path& xsd) {
  return compile(xsd, read_file);
}

Result<std::shared_ptr<const Schema>> Schema::load(EmbeddedFiles files, std::string_view xsd) {
  return compile(xsd, [files](const std::string& path) -> Result<std::string> {
    const auto file = std::ranges::find(files, path, &EmbeddedFile::path);
    if (file == files.end()) return Error{ErrorKind::not_found, fmt::format("{} is not built in", path)};
    return std::string{file->content};
  });
}

Schema::Schema(std::unique_ptr<Grammar> grammar) : grammar_{std::move(grammar)} {}

Schema::~Schema() = default;

}  // namespace waybill::xml
