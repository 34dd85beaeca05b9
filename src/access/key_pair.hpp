#pragma once

#include <string>

#include "base/result.hpp"

namespace waybill::access {

struct KeyPair {
  std::string private_key_pem;
  std::string certificate_pem;
};

/// A fresh RSA-2048 key with a self-signed certificate for signing and encryption, good for five years.
Result<KeyPair> make_key_pair(const std::string& common_name);

}  // namespace waybill::access
