// What a blast does to gels and bodies.
#pragma once

#include "sim/fields/blast.hpp"
#include "sim/dynamics/bodies.hpp"
#include "sim/soft/gel_body.hpp"

namespace wobble::physics {

/// Digs the crater, adds what was there to `rubble`, and throws the free points that remain.
void blast_gel(const Blast& blast, GelBody& gel, std::vector<Rubble>& rubble);

/// Returns whether it threw the body.
bool blast_body(const Blast& blast, Bodies& bodies, BodyId id);

}  // namespace wobble::physics
