#include "codegen/kernel_files.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/hash.hpp"
#include "core/system.hpp"
#include "core/text.hpp"

namespace clw {
namespace {

struct EmbeddedFile {
    const char* name;
    const char* text;
};

#include "embedded_files.inc"

constexpr int max_depth = 16;

void append_file(std::string& source, const std::string& name, const GeneratedFiles& generated, int depth) {
    const auto made = generated.find(name);
    const std::optional<std::string> text = made != generated.end() ? made->second : kernel_file(name);
    if (!text || depth > max_depth) {
        fail(CLW_ERROR_FILE, "the kernel file {} is missing or includes itself (CLWIRE_KERNEL_DIR is \"{}\")", name,
             environment("CLWIRE_KERNEL_DIR"));
    }
    constexpr std::string_view directive = "#include \"";
    for (std::string_view rest = *text; !rest.empty();) {
        const std::string_view line = rest.substr(0, rest.find('\n'));
        rest.remove_prefix(std::min(rest.size(), line.size() + 1));
        if (trim(line).substr(0, directive.size()) == directive) {
            const std::string_view tail = trim(line).substr(directive.size());
            append_file(source, std::string(tail.substr(0, tail.find('"'))), generated, depth + 1);
        } else {
            source.append(line).push_back('\n');
        }
    }
}

}  // namespace

std::optional<std::string> kernel_file(const std::string& name) {
    const std::string folder = environment("CLWIRE_KERNEL_DIR");
    if (!folder.empty()) {
        std::optional<std::string> text = read_file(std::filesystem::u8path(folder) / std::filesystem::u8path(name));
        constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
        if (text && text->rfind(byte_order_mark, 0) == 0) text->erase(0, byte_order_mark.size());
        return text;
    }
    for (const EmbeddedFile& file : embedded_files) {
        if (name == file.name) return file.text;
    }
    return std::nullopt;
}

std::string digest_of_kernel_files() {
    std::string all;
    for (const EmbeddedFile& file : embedded_files) all += kernel_file(file.name).value_or("");
    return digest(all);
}

std::string assemble(const std::string& name, const GeneratedFiles& generated) {
    std::string source;
    append_file(source, name, generated, 0);
    return source;
}

}  // namespace clw
