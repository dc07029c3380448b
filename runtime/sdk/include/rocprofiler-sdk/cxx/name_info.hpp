// The names of all kinds and their operations, in containers.
#pragma once

#include <rocprofiler-sdk/buffer_tracing.h>
#include <rocprofiler-sdk/callback_tracing.h>

#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace rocprofiler::sdk {
namespace utility {

// One kind. Text is const char *, std::string_view or std::string.
template <typename Kind, typename Text = std::string_view>
struct name_info_impl {
    using enum_type = Kind;
    using value_type = Text;
    using return_type = std::conditional_t<std::is_same_v<Text, std::string>, const Text &, Text>;
    using item_type = std::pair<rocprofiler_tracing_operation_t, const Text *>;
    using item_array_t = std::vector<item_type>;

    Kind value{};
    Text name{};
    std::vector<Text> operations{};

    return_type operator()() const { return name; }
    return_type operator()(size_t operation) const { return operations.at(operation); }
    return_type operator[](size_t operation) const { return operations.at(operation); }

    item_array_t items() const {
        item_array_t all;
        for (const Text &text : operations) all.emplace_back(all.size(), &text);
        return all;
    }
};

// All kinds, by their value.
template <typename Kind, typename Text = std::string_view>
class name_info {
  public:
    using enum_type = Kind;
    using value_type = name_info_impl<Kind, Text>;
    using return_type = typename value_type::return_type;
    using item_type = const value_type *;
    using item_array_t = std::vector<item_type>;

    void emplace(Kind kind, const char *name) {
        place(kinds, kind).value = kind;
        kinds[kind].name = name;
    }
    void emplace(Kind kind, rocprofiler_tracing_operation_t operation, const char *name) {
        place(place(kinds, kind).operations, operation) = name;
    }

    return_type at(Kind kind) const { return kinds.at(kind).name; }
    return_type at(Kind kind, rocprofiler_tracing_operation_t operation) const {
        return kinds.at(kind)[operation];
    }
    value_type &operator[](size_t kind) { return kinds.at(kind); }
    const value_type &operator[](size_t kind) const { return kinds.at(kind); }

    size_t size() const { return kinds.size(); }
    auto begin() { return kinds.begin(); }
    auto begin() const { return kinds.begin(); }
    auto end() { return kinds.end(); }
    auto end() const { return kinds.end(); }

    item_array_t items() const {
        item_array_t all;
        for (const value_type &kind : kinds) all.push_back(&kind);
        return all;
    }

  private:
    template <typename Item>
    static Item &place(std::vector<Item> &list, size_t at) {
        if (at >= list.size()) list.resize(at + 1);
        return list.at(at);
    }

    std::vector<value_type> kinds{};
};

template <typename Text, typename Kind, typename NameKind, typename NameOperation>
name_info<Kind, Text> ask_for_names(Kind end, NameKind name_kind, NameOperation name_operation) {
    name_info<Kind, Text> all;
    const char *name = nullptr;
    for (Kind kind{}; kind < end; kind = Kind(kind + 1)) {
        if (name_kind(kind, &name, nullptr) == ROCPROFILER_STATUS_SUCCESS) all.emplace(kind, name);
        for (int id = 0; name_operation(kind, id, &name, nullptr) == ROCPROFILER_STATUS_SUCCESS; id++)
            all.emplace(kind, id, name);
    }
    return all;
}

}  // namespace utility

template <typename Text = std::string_view>
using callback_name_info_t = utility::name_info<rocprofiler_callback_tracing_kind_t, Text>;
template <typename Text = std::string_view>
using buffer_name_info_t = utility::name_info<rocprofiler_buffer_tracing_kind_t, Text>;
using callback_name_info = callback_name_info_t<>;
using buffer_name_info = buffer_name_info_t<>;

template <typename Text = std::string_view>
callback_name_info_t<Text> get_callback_tracing_names() {
    return utility::ask_for_names<Text>(ROCPROFILER_CALLBACK_TRACING_LAST,
                                        rocprofiler_query_callback_tracing_kind_name,
                                        rocprofiler_query_callback_tracing_kind_operation_name);
}

template <typename Text = std::string_view>
buffer_name_info_t<Text> get_buffer_tracing_names() {
    return utility::ask_for_names<Text>(ROCPROFILER_BUFFER_TRACING_LAST,
                                        rocprofiler_query_buffer_tracing_kind_name,
                                        rocprofiler_query_buffer_tracing_kind_operation_name);
}

}  // namespace rocprofiler::sdk
