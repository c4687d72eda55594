// The peer's requests for DetourTileCache: a flat field, and crates that move on it.
#pragma once

#include "peer.h"

// Takes a side in metres and the most cubes that there will be, and builds a field from (0, 0) to (side, side) in place
// of any earlier one. Every rebuild of a tile goes through all the slots for cubes, so spare ones slow Detour down.
// Gives the seconds taken and the number of polygons.
Numbers buildField(const Numbers &given);

// Takes x, z, size and yaw in degrees for each cube, and brings the mesh up to date. Cubes are numbered from 0 in the
// order that they are added. Gives the seconds taken and the number of polygons.
Numbers addObstacles(const Numbers &given);

// Takes a cube's number, then x and z for each place that it moves to in turn. Gives the seconds that each move took.
Numbers moveObstacle(const Numbers &given);

// Takes x and z for each point. Gives 1 for each that is on the mesh, and 0 for each that isn't.
Numbers findWalkable(const Numbers &given);
