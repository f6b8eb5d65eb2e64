#pragma once

#include "import/printed/table.hpp"

namespace vecscope::printed {

struct Finding {
    Reading reading;
    std::string name;  ///< Empty if the text gives none.
    std::string owner; ///< What it is a member of, or the word before its name. Tells two of one name apart.
    uint32_t line = 1;
};

struct Findings {
    std::vector<Finding> values;
    std::vector<PrintedWarning> warnings; ///< About what lies between the values.
    bool isAllValues = true;
};

/// Finds the values among the items of a whole text, and within the brackets that are not one value.
[[nodiscard]] Findings scan(std::span<const Item> items, const Origin& origin);

} // namespace vecscope::printed
