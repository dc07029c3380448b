#pragma once

#include <cstdint>
#include <iomanip>
#include <sstream>
#include <string>

namespace rocprofiler::sdk::utility {

// A number or a pointer as 0x and at least this many digits.
template <typename Value>
std::string as_hex(Value value, size_t digits = 0) {
    std::ostringstream text;
    text.fill('0');
    text << "0x" << std::setw(digits) << std::hex << uintptr_t(value);
    return text.str();
}

}  // namespace rocprofiler::sdk::utility
