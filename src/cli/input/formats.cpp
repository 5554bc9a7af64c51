#include "input/formats.hpp"

#include "error.hpp"
#include "text.hpp"

namespace cli {
namespace {

using namespace std::string_view_literals;

struct Format {
    const char* name;
    std::string_view signature;
    size_t at;
    // These mark a file as this format even if it lacks the signature.
    std::string_view extensions;
    std::unique_ptr<Reader> (*open)(const InputOptions&);
    const char* advice = "Export its samples as TDMS, CSV, npy or WAV";
};

constexpr const char* unpack = "Unpack it first";
constexpr const char* from_matlab = "Save the variable with writematrix, audiowrite or numpy.save";
constexpr const char* from_spreadsheet = "Save the sheet as CSV";
constexpr const char* as_utf8 = "Save it as UTF-8";
constexpr Format text_format = {"text", "", 0, ".csv .tsv", open_csv};

constexpr Format formats[] = {
    {"a TDMS file", "TDSm", 0, ".tdms", open_tdms},
    {"an LVM file", "LabVIEW Measurement", 0, ".lvm", open_lvm},
    {"an LVM file", "\xEF\xBB\xBFLabVIEW Measurement", 0, "", open_lvm},
    {"a NumPy file", "\x93NUMPY", 0, ".npy", open_npy},
    {"a SigMF recording", "", 0, ".sigmf .sigmf-meta", open_sigmf},
    {"a WAV file", "WAVE", 8, "", open_sound},
    {"a Wave64 file", "riff\x2E\x91\xCF\x11", 0, "", open_sound},
    {"an AIFF file", "AIFF", 8, "", open_sound},
    {"an AIFF file", "AIFC", 8, "", open_sound},
    {"a FLAC file", "fLaC", 0, "", open_sound},
    {"an Ogg file", "OggS", 0, "", open_sound},
    {"a CAF file", "caff", 0, "", open_sound},
    {"an AU file", ".snd", 0, "", open_sound},
    {"a NIST sound file", "NIST_1A", 0, "", open_sound},
    {"a PVF sound file", "PVF1\n", 0, "", open_sound},
    {"an MP3 file", "ID3\x03", 0, ".mp3", open_sound},
    {"an MP3 file", "ID3\x04", 0, "", open_sound},
    text_format,

    {"the index of a TDMS file", "TDSh", 0, ".tdms_index", nullptr, "Name the .tdms file beside it"},
    {"a MATLAB file", "MATLAB ", 0, ".mat", nullptr, from_matlab},
    {"an HDF5 file", "\x89HDF\r\n", 0, ".h5 .hdf5", nullptr},
    {"a NumPy archive", "", 0, ".npz", nullptr, "Unzip it, and name one of its .npy files"},
    {"a spreadsheet", "\xD0\xCF\x11\xE0", 0, ".xls .xlsx .xlsm .ods", nullptr, from_spreadsheet},
    {"a DIAdem TDM file", "", 0, ".tdm .tdx", nullptr},
    {"a Tektronix waveform", ":WFM#", 2, ".isf", nullptr},
    {"an oscilloscope's waveform", "", 0, ".wfm", nullptr},
    {"a LeCroy waveform", "WAVEDESC", 11, ".trc", nullptr},
    {"a Keysight waveform", "AG10", 0, "", nullptr},
    {"an ASAM MDF file", "MDF     ", 0, ".mf4", nullptr},
    {"a Universal File", "", 0, ".uff .unv", nullptr},
    {"a Parquet file", "PAR1", 0, "", nullptr},
    {"an SQLite database", "SQLite format", 0, "", nullptr},
    {"an XML file", "<?xml", 0, ".xml .svg", nullptr},
    {"a JSON file", "", 0, ".json", nullptr},
    {"a PDF document", "%PDF-", 0, "", nullptr},
    {"a PNG image", "\x89PNG", 0, "", nullptr},
    {"a JPEG image", "JFIF", 6, ".jpg .jpeg", nullptr},
    {"a TIFF image", "", 0, ".tif .tiff", nullptr},
    {"an MP4 file", "ftyp", 4, "", nullptr},
    {"a zip archive", "PK\x03\x04", 0, "", nullptr, unpack},
    {"a gzip archive", "\x1F\x8B\x08\x08", 0, ".gz", nullptr, unpack},
    {"an xz archive",
     "\xFD"
     "7zXZ",
     0, "", nullptr, unpack},
    {"a 7-Zip archive", "7z\xBC\xAF", 0, "", nullptr, unpack},
    {"a tar archive", "ustar", 257, "", nullptr, unpack},
};

// Lines of numbers, and no control character that text does not have.
bool looks_like_text(std::string_view start) {
    size_t ascii = 0;
    bool number_ends = false;
    for (size_t i = 0; i < start.size(); ++i) {
        const auto letter = static_cast<unsigned char>(start[i]);
        if (letter < ' ' && "\t\r\n"sv.find(start[i]) == std::string_view::npos) return false;
        ascii += letter < 0x80;
        number_ends |= i > 0 && std::isdigit(static_cast<unsigned char>(start[i - 1])) &&
                       "\t\r\n,;\" "sv.find(start[i]) != std::string_view::npos;
    }
    return number_ends && 2 * ascii > start.size() && start.find_first_of("\r\n") != std::string_view::npos;
}

bool looks_like_utf16(std::string_view start) {
    if (!starts_with(start, "\xFF\xFE") && !starts_with(start, "\xFE\xFF")) return false;
    std::string narrow;
    for (size_t i = start[0] == '\xFF' ? 2 : 3; i < start.size(); i += 2) narrow += start[i];
    return looks_like_text(narrow);
}

// A reader's signature decides, then the extension, and then any other signature: an .xlsx file is a zip archive too.
const Format* identify(const std::string& path, std::string_view start) {
    static constexpr Format utf16 = {"UTF-16 text", "", 0, "", nullptr, as_utf8};
    const std::string extension = extension_of(path);
    const Format *signed_as = nullptr, *named_as = nullptr;
    for (const Format& format : formats) {
        const std::string_view there = start.substr(std::min(format.at, start.size()));
        if (!signed_as && !format.signature.empty() && starts_with(there, format.signature)) signed_as = &format;
        for (const std::string& each : split(std::string(format.extensions), ' ')) {
            if (!extension.empty() && each == extension) named_as = &format;
        }
    }
    if (looks_like_utf16(start)) return &utf16;
    const bool is_container =
        signed_as && signed_as->advice == unpack && named_as && (!named_as->open || named_as->open == open_sigmf);
    if (signed_as && !is_container) return signed_as;
    if (named_as) return named_as;
    return looks_like_text(start) ? &text_format : nullptr;
}

std::unique_ptr<Reader> open_by_format(const InputOptions& options) {
    if (!options.type.empty()) return is_pipe(options.path) ? open_pipe(options) : open_raw(options);
    if (extension_of(options.path) == ".sigmf-data") return open_sigmf(options);
    File file(options.path);
    const Format* format = identify(options.path, file.head(telling_bytes));
    // libsndfile knows more formats than are listed here.
    if (!format) return open_sound(options);
    if (!format->open) fail("{} is {}, which clwire does not read. {}", file.name(), format->name, format->advice);
    return format->open(options);
}

}  // namespace

void require_raw(const InputOptions& options, const std::string& name, std::string_view start) {
    const Format* format = options.offset ? nullptr : identify(options.path, start);
    if (!format) return;
    if (!format->open) fail("{} is {}, which clwire does not read. {}", name, format->name, format->advice);
    fail("{} is {}; {}leave out --type, or say with --offset where its samples start", name, format->name,
         is_pipe(options.path) ? "save it to a file and " : "");
}

std::unique_ptr<Reader> open_reader(const InputOptions& options) {
    std::unique_ptr<Reader> reader = open_by_format(options);
    return options.iq && options.type.empty() ? in_iq_pairs(std::move(reader), options) : std::move(reader);
}

}  // namespace cli
