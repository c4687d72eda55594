// Recast, Detour and DetourCrowd behind a pipe. Each request is a word and numbers, and gets one line of numbers.
#include "peer.h"
#include "tile_cache.h"

#include <DetourCommon.h>
#include <DetourCrowd.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <Recast.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <iostream>
#include <map>
#include <numeric>
#include <string>
#include <vector>

namespace {

constexpr int CORNERS = DT_VERTS_PER_POLYGON;
constexpr int LONGEST_PATH = 8192;
// What dtCrowd gives each agent's corridor.
constexpr int LONGEST_CORRIDOR = 255;
constexpr float REACH[3] = {0.1f, 1.0f, 0.1f};

dtNavMesh mesh;
dtNavMeshQuery query;
dtQueryFilter filter;
dtCrowd crowd;
Numbers vertices, pairs;

// Takes six vertex numbers for each polygon, clockwise and padded with -1.
Numbers load(const Numbers &corners) {
  dtNavMeshCreateParams params{};
  params.vertCount = vertices.size() / 3;
  params.polyCount = corners.size() / CORNERS;
  rcCalcBounds(vertices.data(), params.vertCount, params.bmin, params.bmax);
  params.bmax[1] += 1;
  params.cs = params.ch = dtVdist(params.bmin, params.bmax) / 60000;
  std::vector<unsigned short> cells, polygons(corners.size() * 2, 0xffff), flags(params.polyCount, 1);
  std::vector<unsigned char> areas(params.polyCount);
  for (size_t i = 0; i < vertices.size(); i++) cells.push_back(std::lround((vertices[i] - params.bmin[i % 3]) / params.cs));

  std::map<std::pair<int, int>, int> linkOfEdge;
  for (size_t i = 0; i < corners.size(); i++) {
    if (corners[i] < 0) continue;
    const int polygon = i / CORNERS, slot = i + polygon * CORNERS, link = slot + CORNERS;
    const bool isLast = (i + 1) % CORNERS == 0 || corners[i + 1] < 0;
    const int from = corners[i], to = corners[isLast ? polygon * CORNERS : i + 1];
    polygons[slot] = from;
    linkOfEdge[{from, to}] = link;
    if (const auto twin = linkOfEdge.find({to, from}); twin != linkOfEdge.end()) {
      polygons[link] = twin->second / (2 * CORNERS);
      polygons[twin->second] = polygon;
    }
  }

  params.verts = cells.data();
  params.polys = polygons.data();
  params.polyFlags = flags.data();
  params.polyAreas = areas.data();
  params.nvp = CORNERS;
  params.walkableHeight = 2;
  params.walkableClimb = 0.9f;
  params.buildBvTree = true;
  unsigned char *data;
  int size;
  need(dtCreateNavMeshData(&params, &data, &size), "build the mesh");
  need(dtStatusSucceed(mesh.init(data, size, DT_TILE_FREE_DATA)), "load the mesh");
  // The builder takes only 16-bit coordinates. Both sides should have the exact ones.
  std::copy(vertices.begin(), vertices.end(), mesh.getTileAt(0, 0, 0)->verts);
  need(dtStatusSucceed(query.init(&mesh, 65535)), "make a query");
  return {};
}

// The polygons between one pair of points.
struct Corridor {
  dtPolyRef polygons[LONGEST_PATH], first, last;
  float from[3], to[3];
  int count;

  void locate(const float *pair) {
    query.findNearestPoly(pair, REACH, &filter, &first, from);
    query.findNearestPoly(pair + 3, REACH, &filter, &last, to);
    count = 0;
  }

  bool search() {
    query.findPath(first, last, from, to, &filter, polygons, &count, LONGEST_PATH);
    return count > 0 && polygons[count - 1] == last;
  }
} corridor;

// Gives the seconds taken, then each path's length from above, or -1 where it has none.
Numbers paths() {
  Numbers reply(1), points(3 * LONGEST_PATH);
  reply.reserve(pairs.size());
  const auto start = Clock::now();
  for (size_t i = 0; i < pairs.size(); i += 6) {
    int count = 0;
    corridor.locate(&pairs[i]);
    if (corridor.search()) {
      query.findStraightPath(corridor.from, corridor.to, corridor.polygons, corridor.count, points.data(), nullptr,
                             nullptr, &count, LONGEST_PATH);
    }
    float length = count > 0 ? 0 : -1;
    for (int j = 1; j < count; j++) length += dtVdist2D(&points[3 * j - 3], &points[3 * j]);
    reply.push_back(length);
  }
  reply[0] = since(start);
  return reply;
}

// Bakes the vertices, three to a triangle. Gives the seconds taken and the number of polygons.
Numbers bake(const Numbers &settings) {
  const float cell = settings[0], cellHeight = settings[1], slope = settings[5];
  const int height = std::ceil(settings[2] / cellHeight), radius = std::ceil(settings[3] / cell);
  const int climb = settings[4] / cellHeight, least = settings[6] * settings[6], merged = settings[7] * settings[7];
  const int count = vertices.size() / 3;
  std::vector<int> indices(count);
  std::iota(indices.begin(), indices.end(), 0);

  const auto start = Clock::now();
  rcContext context(false);
  float low[3], high[3];
  int width, depth;
  rcCalcBounds(vertices.data(), count, low, high);
  rcCalcGridSize(low, high, cell, &width, &depth);
  std::vector<unsigned char> areas(count / 3);
  rcMarkWalkableTriangles(&context, slope, vertices.data(), count, indices.data(), count / 3, areas.data());
  auto *solid = rcAllocHeightfield();
  auto *open = rcAllocCompactHeightfield();
  auto *contours = rcAllocContourSet();
  auto *polygons = rcAllocPolyMesh();
  auto *detail = rcAllocPolyMeshDetail();
  need(rcCreateHeightfield(&context, *solid, width, depth, low, high, cell, cellHeight) &&
           rcRasterizeTriangles(&context, vertices.data(), areas.data(), count / 3, *solid, climb),
       "rasterise");
  rcFilterLowHangingWalkableObstacles(&context, climb, *solid);
  rcFilterLedgeSpans(&context, height, climb, *solid);
  rcFilterWalkableLowHeightSpans(&context, height, *solid);
  need(rcBuildCompactHeightfield(&context, height, climb, *solid, *open) &&
           rcErodeWalkableArea(&context, radius, *open) && rcBuildDistanceField(&context, *open) &&
           rcBuildRegions(&context, *open, 0, least, merged) &&
           rcBuildContours(&context, *open, settings[9], settings[8] / cell, *contours) &&
           rcBuildPolyMesh(&context, *contours, settings[10], *polygons) &&
           rcBuildPolyMeshDetail(&context, *polygons, *open, settings[11] * cell, settings[12] * cellHeight, *detail),
       "bake");
  const float made = polygons->npolys;
  rcFreeHeightField(solid);
  rcFreeCompactHeightfield(open);
  rcFreeContourSet(contours);
  rcFreePolyMesh(polygons);
  rcFreePolyMeshDetail(detail);
  return {since(start), made};
}

// Sends one agent between each pair. With `planned`, each gets its path now, and skips the crowd's slow queue.
Numbers gather(float radius, float speed, bool planned) {
  need(crowd.init(pairs.size() / 6, radius, &mesh), "make a crowd");
  // The "medium" quality of Recast's own demo.
  dtObstacleAvoidanceParams avoidance = *crowd.getObstacleAvoidanceParams(0);
  avoidance.velBias = 0.5f;
  avoidance.adaptiveDivs = 5;
  avoidance.adaptiveRings = avoidance.adaptiveDepth = 2;
  crowd.setObstacleAvoidanceParams(0, &avoidance);
  dtCrowdAgentParams params{};
  params.radius = radius;
  params.height = 2;
  params.maxSpeed = speed;
  params.maxAcceleration = 8;
  params.collisionQueryRange = 10 * radius;
  params.pathOptimizationRange = 30 * radius;
  params.updateFlags =
      DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE | DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO;

  const auto start = Clock::now();
  for (size_t i = 0; i < pairs.size(); i += 6) {
    const int id = crowd.addAgent(&pairs[i], &params);
    corridor.locate(&pairs[i]);
    need(crowd.requestMoveTarget(id, corridor.last, corridor.to), "send an agent");
    if (planned && corridor.search()) {
      dtCrowdAgent &agent = *crowd.getEditableAgent(id);
      const int kept = std::min(corridor.count, LONGEST_CORRIDOR);
      float end[3];
      query.closestPointOnPoly(corridor.polygons[kept - 1], corridor.to, end, nullptr);
      agent.corridor.setCorridor(end, corridor.polygons, kept);
      agent.targetState = DT_CROWDAGENT_TARGET_VALID;
    }
  }
  return {since(start)};
}

// Gives the seconds taken, then each agent's position.
Numbers step(int frames, float dt) {
  const auto start = Clock::now();
  for (int i = 0; i < frames; i++) crowd.update(dt, nullptr);
  Numbers reply{since(start)};
  for (int i = 0; i < crowd.getAgentCount(); i++) reply.insert(reply.end(), crowd.getAgent(i)->npos, crowd.getAgent(i)->npos + 3);
  return reply;
}

} // namespace

int main() {
  std::string word;
  for (size_t count; std::cin >> word >> count;) {
    Numbers given(count), reply;
    for (float &number : given) std::cin >> number;
    if (word == "vertices") vertices = given;
    else if (word == "pairs") pairs = given;
    else if (word == "polygons") reply = load(given);
    else if (word == "paths") reply = paths();
    else if (word == "bake") reply = bake(given);
    else if (word == "gather") reply = gather(given[0], given[1], given[2] != 0);
    else if (word == "step") reply = step(given[0], given[1]);
    else if (word == "field") reply = buildField(given);
    else if (word == "obstacles") reply = addObstacles(given);
    else if (word == "move") reply = moveObstacle(given);
    else if (word == "walkable") reply = findWalkable(given);
    else need(false, "understand a request");
    for (float number : reply) std::printf("%.9g ", number);
    std::printf("\n");
    std::fflush(stdout);
  }
}
