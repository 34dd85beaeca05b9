#include "access/key_pair.hpp"

#include <openssl/pem.h>
#include <openssl/x509v3.h>

#include <memory>

#include "base/big_endian.hpp"
#include "base/crypto.hpp"

namespace waybill::access {
namespace {

constexpr long day_seconds = 24L * 60 * 60;
constexpr long valid_days = 5 * 365 + 1;

template <class T>
std::unique_ptr<T, void (*)(T*)> owned(T* object, void (*free)(T*)) {
  return {object, free};
}

bool add_extension(X509* certificate, int name, const char* value) {
  X509V3_CTX context;
  X509V3_set_ctx(&context, certificate, certificate, nullptr, nullptr, 0);
  const auto extension = owned(X509V3_EXT_conf_nid(nullptr, &context, name, value), X509_EXTENSION_free);
  return extension && X509_add_ext(certificate, extension.get(), -1) == 1;
}

bool certify(X509* certificate, EVP_PKEY* key, const std::string& common_name) {
  X509_NAME* const name = X509_get_subject_name(certificate);
  const auto* const text = reinterpret_cast<const unsigned char*>(common_name.c_str());
  // It starts a day early, for partners whose clocks are behind.
  return X509_set_version(certificate, X509_VERSION_3) == 1 &&
         ASN1_INTEGER_set_uint64(X509_get_serialNumber(certificate), from_big_endian(random_bytes(8))) == 1 &&
         X509_gmtime_adj(X509_getm_notBefore(certificate), -day_seconds) != nullptr &&
         X509_gmtime_adj(X509_getm_notAfter(certificate), valid_days * day_seconds) != nullptr &&
         X509_NAME_add_entry_by_txt(name, "CN", MBSTRING_UTF8, text, -1, -1, 0) == 1 &&
         X509_set_issuer_name(certificate, name) == 1 && X509_set_pubkey(certificate, key) == 1 &&
         add_extension(certificate, NID_key_usage, "digitalSignature,nonRepudiation,keyEncipherment") &&
         add_extension(certificate, NID_subject_key_identifier, "hash") &&
         X509_sign(certificate, key, EVP_sha256()) > 0;
}

std::string text_of(BIO* memory) {
  char* start = nullptr;
  const long size = BIO_get_mem_data(memory, &start);
  return {start, static_cast<std::size_t>(size)};
}

}  // namespace

Result<KeyPair> make_key_pair(const std::string& common_name) {
  const auto key = owned(EVP_RSA_gen(2048), EVP_PKEY_free);
  const auto certificate = owned(X509_new(), X509_free);
  const auto key_pem = owned(BIO_new(BIO_s_mem()), BIO_vfree);
  const auto certificate_pem = owned(BIO_new(BIO_s_mem()), BIO_vfree);
  if (!key || !certify(certificate.get(), key.get(), common_name) ||
      PEM_write_bio_PrivateKey(key_pem.get(), key.get(), nullptr, nullptr, 0, nullptr, nullptr) != 1 ||
      PEM_write_bio_X509(certificate_pem.get(), certificate.get()) != 1) {
    return Error{ErrorKind::unavailable, "OpenSSL could not make a key and its certificate"};
  }
  return KeyPair{text_of(key_pem.get()), text_of(certificate_pem.get())};
}

}  // namespace waybill::access
