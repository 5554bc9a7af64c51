#pragma once

#include <clwire/clwire.h>

#include <memory>

#include "job.hpp"

namespace bench {

// One library's way to do a job, with the input already where that library wants it.
class Peer {
public:
    virtual ~Peer() = default;
    // Before its turn, as peers may share a context.
    virtual void prepare() {}
    virtual void run() = 0;
    virtual void finish() = 0;
    virtual void read_row(int64_t row, Bytes& output) = 0;
};

// Each gives nothing where the library cannot do the job.
std::unique_ptr<Peer> clwire_peer(clw_handle context, const char* backend, const Job& job, int64_t rows,
                                  const Bytes& input);
std::unique_ptr<Peer> fftw_peer(const Job& job, int64_t rows, const Bytes& input);
std::unique_ptr<Peer> cuda_peer(const Job& job, int64_t rows, const Bytes& input);

// Seconds until clwire's first result, planning and compiling included.
double first_call_seconds(clw_handle context, const Job& job, int64_t rows, const Bytes& input);

}  // namespace bench
