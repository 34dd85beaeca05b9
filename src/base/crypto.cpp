#include "base/crypto.hpp"

#include <openssl/evp.h>
#include <openssl/rand.h>

#include "base/result.hpp"

namespace waybill {
namespace {

void require(int status) {
  if (status != 1) panic("OpenSSL cannot hash or make random bytes");
}

}  // namespace

Sha256::Sha256() : context_{EVP_MD_CTX_new(), EVP_MD_CTX_free} {
  // Fetched once: EVP_sha256() would look the algorithm up, under a lock, for every digest.
  static const EVP_MD* const algorithm = EVP_MD_fetch(nullptr, "SHA256", nullptr);
  require(EVP_DigestInit_ex2(context_.get(), algorithm, nullptr));
}

Sha256& Sha256::add(std::string_view bytes) {
  require(EVP_DigestUpdate(context_.get(), bytes.data(), bytes.size()));
  return *this;
}

std::string Sha256::finish() {
  std::string digest(32, '\0');
  require(EVP_DigestFinal_ex(context_.get(), reinterpret_cast<unsigned char*>(digest.data()), nullptr));
  require(EVP_DigestInit_ex2(context_.get(), nullptr, nullptr));
  return digest;
}

std::string random_bytes(std::size_t count) {
  std::string bytes(count, '\0');
  require(RAND_bytes(reinterpret_cast<unsigned char*>(bytes.data()), static_cast<int>(count)));
  return bytes;
}

}  // namespace waybill
