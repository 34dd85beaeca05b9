#include "translator/translation.hpp"
