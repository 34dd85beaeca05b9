#include "syntax/xml/grammar.hpp"

#include <utility>
#include <xercesc/framework/MemBufInputSource.hpp>
#include <xercesc/framework/XMLErrorCodes.hpp>
#include <xercesc/framework/XMLGrammarPoolImpl.hpp>
#include <xercesc/framework/XMLValidityCodes.hpp>
#include <xercesc/parsers/SAX2XMLReaderImpl.hpp>
#include <xercesc/sax2/DefaultHandler.hpp>
#include <xercesc/util/SynchronizedStringPool.hpp>

#include "syntax/xml/complaints.hpp"
#include "syntax/xml/nodes.hpp"
#include "syntax/xml/xerces.hpp"

namespace waybill::xml {
namespace {

using namespace xercesc;

/// A parser remembers every undeclared name that it meets, so it is replaced after this much input.
constexpr std::size_t parser_life_bytes = 1024 * 1024;

/// The shared grammars, with one parser's own table for the namespaces that they do not know.
/// The shared pool's table would keep each namespace that any partner ever sent.
class PrivatePool final : public XMLGrammarPoolImpl {
 public:
  explicit PrivatePool(XMLGrammarPool* shared)
      : shared_{shared},
        namespaces_{shared != nullptr ? shared->getURIStringPool() : XMLGrammarPoolImpl::getURIStringPool()} {
  }

  XMLStringPool* getURIStringPool() override { return &namespaces_; }

  xercesc::Grammar* retrieveGrammar(XMLGrammarDescription* const description) override {
    return shared_ != nullptr ? shared_->retrieveGrammar(description) : nullptr;
  }

 private:
  XMLGrammarPool* shared_;
  XMLSynchronizedStringPool namespaces_;
};

Complaint::Kind kind_of(unsigned code, const XMLCh* domain) {
  using enum Complaint::Kind;
  if (XMLString::equals(domain, XMLUni::fgExceptDomain)) return value;
  if (!XMLString::equals(domain, XMLUni::fgValidityDomain)) return other;
  switch (code) {
    case XMLValid::ElementNotDefined:
    case XMLValid::GrammarNotFound:
      return undeclared;
    case XMLValid::ElementNotValidForContent:
    case XMLValid::EmptyNotValidForContent:
    case XMLValid::NotEnoughElemsForCM:
      return content;
    case XMLValid::AttNotDefined:
    case XMLValid::AttNotDefinedForElement:
    case XMLValid::RequiredAttrNotProvided:
    case XMLValid::ProhibitedAttributePresent:
    case XMLValid::InvalidEmptyAttValue:
    case XMLValid::NotSameAsFixedValue:
      return attribute;
    case XMLValid::DatatypeError:
    case XMLValid::FixedDifferentFromActual:
      return value;
    default:
      return other;
  }
}

/// Follows Xerces's events through the pugixml document, to tell which element each complaint is about.
class Follower {
 public:
  /// Thrown to end the parse early.
  struct Enough {};

  Follower(const pugi::xml_document& parsed, const Shapes& shapes, Faults& faults)
      : open_{parsed}, shapes_{shapes}, faults_{faults} {}

  /// Xerces complains of a tag before it announces it, so the complaint waits for the next event.
  void complain(Complaint complaint) {
    if (undeclared_depth_ == 0 && waiting_.size() < Faults::count_max)
      waiting_.push_back(std::move(complaint));
  }

  [[noreturn]] void malformed(std::uint64_t line, std::string message) {
    faults_.add(rule::syntax, faults_.offset_of_line(line), std::move(message)).path = path_of(open_);
    throw Enough{};
  }

  void enter() {
    open_ = closed_.empty() ? first_element(open_) : next_element(closed_);
    closed_ = {};
    if (undeclared_depth_ > 0) ++undeclared_depth_;
    settle(true);
  }

  void leave() {
    settle(false);
    if (undeclared_depth_ > 0) --undeclared_depth_;
    closed_ = open_;
    open_ = open_.parent();
  }

  void settle(bool in_start_tag) {
    if (waiting_.empty()) [[likely]]
      return;
    for (Complaint& complaint : std::exchange(waiting_, {})) {
      if (in_start_tag && complaint.kind == Complaint::Kind::value)
        complaint.kind = Complaint::Kind::attribute;
      explain(complaint, open_, shapes_, faults_);
      if (faults_.full()) {
        faults_.add(rule::limit, open_, "checking stopped here, after too many faults");
        throw Enough{};
      }
      // All that is in an unknown element is unknown too, and says nothing new.
      if (complaint.kind == Complaint::Kind::undeclared) {
        undeclared_depth_ = 1;
        return;
      }
    }
  }

 private:
  pugi::xml_node open_;
  pugi::xml_node closed_;  // The last child of `open_` that has ended.
  const Shapes& shapes_;
  Faults& faults_;
  std::vector<Complaint> waiting_;
  std::size_t undeclared_depth_ = 0;
};

/// A reader that takes the scanner's events itself: the SAX interface drops error codes, and copies names.
class Reader final : public SAX2XMLReaderImpl {
 public:
  Reader(XMLGrammarPool& pool, bool validate) : SAX2XMLReaderImpl{XMLPlatformUtils::fgMemoryManager, &pool} {
    setProperty(XMLUni::fgXercesScannerName,
                const_cast<XMLCh*>(validate ? XMLUni::fgIGXMLScanner : XMLUni::fgWFXMLScanner));
    setFeature(XMLUni::fgSAX2CoreValidation, validate);
    setFeature(XMLUni::fgXercesUseCachedGrammarInParse, true);
    setFeature(XMLUni::fgXercesLoadSchema, false);
    setFeature(XMLUni::fgXercesDisableDefaultEntityResolution, true);
    setFeature(XMLUni::fgXercesSkipDTDValidation, true);
    // Xerces counts a mistyped xsi:schemaLocation as fatal. At any other fatal error we stop it ourselves.
    setFeature(XMLUni::fgXercesContinueAfterFatalError, true);
    setDTDHandler(&unused_);
    setErrorHandler(&unused_);
  }

  /// Says only whether the text has no fault, which is quicker than following it.
  bool passes(std::string_view text) {
    setContentHandler(nullptr);
    return read(text, nullptr);
  }

  void find_faults(std::string_view text, Follower& follower) {
    setContentHandler(&unused_);
    read(text, &follower);
  }

 private:
  bool read(std::string_view text, Follower* follower) {
    MemBufInputSource source{reinterpret_cast<const XMLByte*>(text.data()), text.size(), u""};
    source.setCopyBufToStream(false);
    source.setEncoding(XMLUni::fgUTF8EncodingString);
    follower_ = follower;
    try {
      parse(source);
      if (follower != nullptr) follower->settle(false);
      return true;
    } catch (const Follower::Enough&) {
      return false;
    }
  }

  Follower& follower_of_faults() {
    if (follower_ == nullptr) throw Follower::Enough{};
    return *follower_;
  }

  void startElement(const XMLElementDecl&, unsigned, const XMLCh*, const RefVectorOf<XMLAttr>&, XMLSize_t,
                    bool empty, bool) override {
    follower_->enter();
    if (empty) follower_->leave();
  }
  void endElement(const XMLElementDecl&, unsigned, bool, const XMLCh*) override { follower_->leave(); }
  void docCharacters(const XMLCh*, XMLSize_t, bool) override { follower_->settle(false); }
  void ignorableWhitespace(const XMLCh*, XMLSize_t, bool) override {}
  /// Comes before any of a DTD is read. The document's first DOCTYPE was taken out, so this is another.
  void doctypeDecl(const DTDElementDecl&, const XMLCh*, const XMLCh*, bool, bool) override {
    follower_of_faults().malformed(1, "there is more than one DOCTYPE");
  }

  void error(unsigned code, const XMLCh* domain, ErrTypes type, const XMLCh* text, const XMLCh*, const XMLCh*,
             XMLFileLoc line, XMLFileLoc) override {
    if (code == XMLErrs::BadSchemaLocation && XMLString::equals(domain, XMLUni::fgXMLErrDomain)) return;
    if (type == ErrType_Fatal) follower_of_faults().malformed(line, to_utf8(text));
    if (type == ErrType_Error) follower_of_faults().complain({kind_of(code, domain), to_utf8(text)});
  }

  DefaultHandler unused_;  // The scanner sends events only while there is a handler.
  Follower* follower_ = nullptr;
};

Shapes shapes_of(XMLGrammarPool* pool) {
  bool changed = false;
  return pool != nullptr ? Shapes{*pool->getXSModel(changed)} : Shapes{};
}

}  // namespace

/// For one thread at a time.
struct Parser {
  explicit Parser(XMLGrammarPool* shared) : pool{shared}, reader{pool, shared != nullptr} {}

  PrivatePool pool;
  Reader reader;
  std::size_t read_bytes = 0;
};

const Grammar& Grammar::none() {
  static const Grammar grammar{nullptr};
  return grammar;
}

Grammar::Grammar(std::unique_ptr<XMLGrammarPool> pool)
    : pool_{std::move(pool)}, shapes_{shapes_of(pool_.get())} {}

Grammar::~Grammar() = default;

std::unique_ptr<Parser> Grammar::borrow() const {
  start_xerces();
  const std::lock_guard lock{mutex_};
  if (idle_.empty()) return std::make_unique<Parser>(pool_.get());
  auto parser = std::move(idle_.back());
  idle_.pop_back();
  return parser;
}

void Grammar::check(std::string_view text, const pugi::xml_document& parsed, Faults& faults) const {
  auto parser = borrow();
  if (!parser->reader.passes(text)) {
    Follower follower{parsed, shapes_, faults};
    Parser{pool_.get()}.reader.find_faults(text, follower);
    return;
  }
  parser->read_bytes += text.size();
  if (parser->read_bytes > parser_life_bytes) return;
  const std::lock_guard lock{mutex_};
  idle_.push_back(std::move(parser));
}

}  // namespace waybill::xml
