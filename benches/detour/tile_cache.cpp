// A DetourTileCache, set up as in RecastDemo's Sample_TempObstacles.
#include "tile_cache.h"

#include <DetourCommon.h>
#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <DetourTileCache.h>
#include <DetourTileCacheBuilder.h>
#include <Recast.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstring>
#include <memory>

namespace {

constexpr float CELL = 0.3f, CELL_HEIGHT = 0.2f, EDGE_MAX_ERROR = 1.3f;
constexpr float AGENT_RADIUS = 0.35f, AGENT_HEIGHT = 2, AGENT_CLIMB = 0.9f;
constexpr int TILE_CELLS = 48;
constexpr float TILE_SIDE = TILE_CELLS * CELL;
// A polygon's reference has this many bits for its tile and for its number in the tile.
constexpr int REFERENCE_BITS = 22;

// Layers are kept as they are. That spares Detour the time that the demo spends decompressing.
struct NoCompressor : dtTileCacheCompressor {
  int maxCompressedSize(const int size) override { return size; }

  dtStatus compress(const unsigned char *from, const int size, unsigned char *to, const int, int *written) override {
    std::memcpy(to, from, size);
    *written = size;
    return DT_SUCCESS;
  }

  dtStatus decompress(const unsigned char *from, const int size, unsigned char *to, const int room, int *written) override {
    return size <= room ? compress(from, size, to, room, written) : DT_FAILURE;
  }
};

// As in the demo, a tile is rebuilt in one block of memory, which is then used again for the next.
struct LinearAllocator : dtTileCacheAlloc {
  std::vector<std::max_align_t> block = std::vector<std::max_align_t>(1 << 16);
  size_t used = 0;

  void reset() override { used = 0; }
  void free(void *) override {}

  void *alloc(const size_t size) override {
    const size_t start = used;
    used += size / sizeof(std::max_align_t) + 1;
    return used <= block.size() ? &block[start] : nullptr;
  }
};

// Gives every polygon a flag, without which no query would find it.
struct FlagPolygons : dtTileCacheMeshProcess {
  void process(dtNavMeshCreateParams *params, unsigned char *, unsigned short *flags) override {
    std::fill_n(flags, params->polyCount, 1);
  }
};

struct Cube {
  float x, z, size, yaw;
  dtObstacleRef ref;
};

struct Field {
  NoCompressor compressor;
  LinearAllocator allocator;
  FlagPolygons flagger;
  dtTileCache cache;
  dtNavMesh mesh;
  std::vector<Cube> cubes;
};

std::unique_ptr<Field> field;

// Rasterises one tile of the field, and adds its layers to the cache and the mesh.
void addTile(int x, int z, float side) {
  const int height = std::ceil(AGENT_HEIGHT / CELL_HEIGHT), climb = AGENT_CLIMB / CELL_HEIGHT;
  const int radius = std::ceil(AGENT_RADIUS / CELL), border = radius + 3, width = TILE_CELLS + 2 * border;
  const float low[3] = {x * TILE_SIDE - border * CELL, 0, z * TILE_SIDE - border * CELL};
  const float high[3] = {low[0] + width * CELL, AGENT_HEIGHT, low[2] + width * CELL};
  const float floor[] = {0, 0, 0, 0, 0, side, side, 0, side, 0, 0, 0, side, 0, side, side, 0, 0};
  const unsigned char areas[] = {RC_WALKABLE_AREA, RC_WALKABLE_AREA};

  rcContext context(false);
  auto *solid = rcAllocHeightfield();
  auto *open = rcAllocCompactHeightfield();
  auto *layers = rcAllocHeightfieldLayerSet();
  need(rcCreateHeightfield(&context, *solid, width, width, low, high, CELL, CELL_HEIGHT) &&
           rcRasterizeTriangles(&context, floor, areas, 2, *solid, climb),
       "rasterise a tile");
  rcFilterLowHangingWalkableObstacles(&context, climb, *solid);
  rcFilterLedgeSpans(&context, height, climb, *solid);
  rcFilterWalkableLowHeightSpans(&context, height, *solid);
  need(rcBuildCompactHeightfield(&context, height, climb, *solid, *open) &&
           rcErodeWalkableArea(&context, radius, *open) &&
           rcBuildHeightfieldLayers(&context, *open, border, height, *layers),
       "build a tile's layers");

  for (int i = 0; i < layers->nlayers; i++) {
    const rcHeightfieldLayer &layer = layers->layers[i];
    dtTileCacheLayerHeader header{};
    header.magic = DT_TILECACHE_MAGIC;
    header.version = DT_TILECACHE_VERSION;
    header.tx = x;
    header.ty = z;
    header.tlayer = i;
    dtVcopy(header.bmin, layer.bmin);
    dtVcopy(header.bmax, layer.bmax);
    header.width = layer.width;
    header.height = layer.height;
    header.minx = layer.minx;
    header.maxx = layer.maxx;
    header.miny = layer.miny;
    header.maxy = layer.maxy;
    header.hmin = layer.hmin;
    header.hmax = layer.hmax;
    unsigned char *data;
    int size;
    need(dtStatusSucceed(dtBuildTileCacheLayer(&field->compressor, &header, layer.heights, layer.areas, layer.cons, &data, &size)) &&
             dtStatusSucceed(field->cache.addTile(data, size, DT_COMPRESSEDTILE_FREE_DATA, nullptr)),
         "store a layer");
  }
  need(dtStatusSucceed(field->cache.buildNavMeshTilesAt(x, z, &field->mesh)), "build a tile");
  rcFreeHeightField(solid);
  rcFreeCompactHeightfield(open);
  rcFreeHeightfieldLayerSet(layers);
}

// The tile cache doesn't keep agents away from an obstacle, so the cube is grown by their radius.
void place(Cube &cube) {
  const float half = cube.size / 2;
  const float centre[3] = {cube.x, half, cube.z};
  const float halfExtents[3] = {half + AGENT_RADIUS, half + CELL_HEIGHT, half + AGENT_RADIUS};
  need(dtStatusSucceed(field->cache.addBoxObstacle(centre, halfExtents, cube.yaw * RC_PI / 180, &cube.ref)), "add an obstacle");
}

// Each update rebuilds one tile at most.
void bringUpToDate() {
  for (bool upToDate = false; !upToDate;) {
    need(dtStatusSucceed(field->cache.update(0, &field->mesh, &upToDate)), "rebuild a tile");
  }
}

float countPolygons() {
  const dtNavMesh &mesh = field->mesh;
  int count = 0;
  for (int i = 0; i < mesh.getMaxTiles(); i++) {
    if (const dtMeshHeader *header = mesh.getTile(i)->header) count += header->polyCount;
  }
  return count;
}

} // namespace

Numbers buildField(const Numbers &given) {
  need(given.size() == 2 && given[0] > 0 && given[0] <= 1800, "build a field of that size");
  need(given[1] >= 0 && given[1] < 65535, "make room for that many obstacles");
  const float side = given[0];
  const int across = std::ceil(side / TILE_SIDE);
  field = std::make_unique<Field>();

  const auto start = Clock::now();
  dtTileCacheParams cache{};
  cache.cs = CELL;
  cache.ch = CELL_HEIGHT;
  cache.width = cache.height = TILE_CELLS;
  cache.walkableHeight = AGENT_HEIGHT;
  cache.walkableRadius = AGENT_RADIUS;
  cache.walkableClimb = AGENT_CLIMB;
  cache.maxSimplificationError = EDGE_MAX_ERROR;
  cache.maxTiles = across * across;
  // A cube that moves holds its old slot until the next update, so it needs a spare one.
  cache.maxObstacles = given[1] + 1;
  need(dtStatusSucceed(field->cache.init(&cache, &field->allocator, &field->compressor, &field->flagger)), "make a tile cache");
  dtNavMeshParams mesh{};
  mesh.tileWidth = mesh.tileHeight = TILE_SIDE;
  mesh.maxTiles = dtNextPow2(cache.maxTiles);
  mesh.maxPolys = 1 << (REFERENCE_BITS - dtIlog2(mesh.maxTiles));
  need(dtStatusSucceed(field->mesh.init(&mesh)), "make a tiled mesh");
  for (int z = 0; z < across; z++) {
    for (int x = 0; x < across; x++) addTile(x, z, side);
  }
  return {since(start), countPolygons()};
}

Numbers addObstacles(const Numbers &given) {
  need(field && given.size() % 4 == 0, "add obstacles without a field and four numbers for each");
  const auto start = Clock::now();
  for (size_t i = 0; i < given.size(); i += 4) {
    field->cubes.push_back({given[i], given[i + 1], given[i + 2], given[i + 3], 0});
    place(field->cubes.back());
    // The cache queues 64 tiles and silently drops any more, and one obstacle can touch 8.
    if (field->cubes.size() % 8 == 0) bringUpToDate();
  }
  bringUpToDate();
  return {since(start), countPolygons()};
}

Numbers moveObstacle(const Numbers &given) {
  need(field && given.size() % 2 == 1 && given[0] >= 0 && given[0] < field->cubes.size(), "find the obstacle to move");
  Cube &cube = field->cubes[given[0]];
  Numbers reply;
  for (size_t i = 1; i < given.size(); i += 2) {
    cube.x = given[i];
    cube.z = given[i + 1];
    const auto start = Clock::now();
    // Both requests go in before the update, so a tile that both places touch is rebuilt only once.
    need(dtStatusSucceed(field->cache.removeObstacle(cube.ref)), "remove an obstacle");
    place(cube);
    bringUpToDate();
    reply.push_back(since(start));
  }
  return reply;
}

Numbers findWalkable(const Numbers &given) {
  dtNavMeshQuery query;
  need(field && given.size() % 2 == 0 && dtStatusSucceed(query.init(&field->mesh, 64)), "query the field");
  const dtQueryFilter filter;
  Numbers reply;
  for (size_t i = 0; i < given.size(); i += 2) {
    const float point[3] = {given[i], 0, given[i + 1]}, reach[3] = {0.01f, 1, 0.01f};
    float nearest[3];
    dtPolyRef polygon = 0;
    query.findNearestPoly(point, reach, &filter, &polygon, nearest);
    reply.push_back(polygon != 0 && dtVdist2D(point, nearest) < 0.01f);
  }
  return reply;
}
