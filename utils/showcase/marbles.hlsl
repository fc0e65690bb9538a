// Marbles, a gem and a lattice on a tiled floor, with all six kinds of ray shader.

struct Material { float3 colour; float mirror; float glass; float tiled; float2 unused; };
struct Surface { float3 normal; float distance; uint material; };
struct Ball { float3 normal; };
struct Pattern { float2 place; float3 colour; };

RWTexture2D<float4> Picture : register(u0);
RaytracingAccelerationStructure Scene : register(t1);
StructuredBuffer<Material> Materials : register(t2);
StructuredBuffer<float4> Normals : register(t3);

static const uint SAMPLES = 8, BOUNCES = 6;
static const float3 EYE = float3(0.4, 2.3, -7.5), FOCUS = float3(0, 0.85, 0);
static const float3 SUN = normalize(float3(-0.65, 0.6, -0.3)), SUNLIGHT = float3(1.9, 1.6, 1.2);
static const float GLASS = 1.5;

RayDesc ray_from(float3 origin, float3 direction) {
  RayDesc ray = { origin, 0.002, direction, 1000 };
  return ray;
}

float3 sky(float3 direction) {
  float3 air = lerp(float3(1.3, 0.95, 0.7), float3(0.1, 0.3, 0.85), sqrt(saturate(4 * direction.y)));
  return air + SUNLIGHT * 4 * pow(saturate(dot(direction, SUN)), 120);
}

// Points that spread evenly over a disc, for the pixel and for the sun.
float2 spiral(uint index) {
  float angle = 2.39996 * index;
  return sqrt((index + 0.5) / SAMPLES) * float2(cos(angle), sin(angle));
}

float3 light_at(float3 place, float3 normal, uint index) {
  float3 to_sun = normalize(SUN + 0.05 * float3(spiral(index), 0).xzy);
  Surface blocker = { float3(0, 0, 0), 0, 0 };
  TraceRay(Scene, RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH | RAY_FLAG_SKIP_CLOSEST_HIT_SHADER, 1,
           0, 0, 0, ray_from(place, to_sun), blocker);
  float3 ambient = lerp(float3(0.16, 0.13, 0.1), float3(0.2, 0.26, 0.4), 0.5 + 0.5 * normal.y);
  return ambient + SUNLIGHT * (blocker.distance < 0) * saturate(dot(normal, to_sun));
}

float3 follow(RayDesc ray, uint index) {
  float3 sum = 0, share = 1;
  for (uint bounce = 0; bounce < BOUNCES && any(share > 0.01); bounce++) {
    Surface hit = { float3(0, 0, 0), 0, 0 };
    TraceRay(Scene, RAY_FLAG_NONE, 0xFF, 0, 0, 0, ray, hit);
    if (hit.distance < 0)
      return sum + share * sky(ray.Direction);

    Material material = Materials[hit.material];
    float3 place = ray.Origin + hit.distance * ray.Direction;
    bool enters = dot(hit.normal, ray.Direction) < 0;
    float3 normal = enters ? hit.normal : -hit.normal, onward = reflect(ray.Direction, normal);
    float fresnel = 0.04 + 0.96 * pow(saturate(1 + dot(normal, ray.Direction)), 5);
    if (material.tiled) {
      Pattern pattern = { place.xz, material.colour };
      CallShader(0, pattern);
      material.colour = pattern.colour;
    }
    if (material.glass) {
      float3 bent = refract(ray.Direction, normal, enters ? 1 / GLASS : GLASS);
      sum += share * enters * fresnel * sky(onward);
      share *= material.colour * (1 - enters * fresnel);
      onward = any(bent) ? bent : onward;
    } else {
      float matte = (1 - material.mirror) * (1 - fresnel);
      sum += share * matte * material.colour * light_at(place, normal, index);
      share *= lerp(material.mirror * material.colour, 1, fresnel);
    }
    ray = ray_from(place, onward);
  }
  return sum;
}

[shader("raygeneration")] void camera() {
  float2 size = DispatchRaysDimensions().xy;
  float3 forwards = normalize(FOCUS - EYE), right = normalize(cross(float3(0, 1, 0), forwards));
  float3 sum = 0;
  for (uint i = 0; i < SAMPLES; i++) {
    float2 at = (DispatchRaysIndex().xy + 0.5 + 0.6 * spiral(i) - size / 2) / size.y;
    float3 direction = 1.7 * forwards + at.x * right - at.y * cross(forwards, right);
    float3 light = follow(ray_from(EYE, normalize(direction)), 3 * i % SAMPLES);
    sum += 1 - exp(-1.3 * light);
  }
  Picture[DispatchRaysIndex().xy] = float4(pow(sum / SAMPLES, 1 / 1.8), 1);
}

[shader("miss")] void escape(inout Surface hit) { hit.distance = -1; }

[shader("callable")] void tiles(inout Pattern pattern) {
  float2 wave = sin(3.14159 * pattern.place);
  float contrast = saturate(1.4 - length(pattern.place) / 16);
  pattern.colour *= 0.56 + (wave.x * wave.y > 0 ? 0.44 : -0.44) * contrast;
}

void describe(inout Surface hit, float3 normal) {
  hit.normal = normalize(mul(normal, (float3x3)WorldToObject3x4()));
  hit.distance = RayTCurrent();
  hit.material = InstanceIndex();
}

[shader("closesthit")] void on_face(inout Surface hit, BuiltInTriangleIntersectionAttributes at) {
  describe(hit, Normals[InstanceID() + PrimitiveIndex()].xyz);
}

[shader("closesthit")] void on_ball(inout Surface hit, Ball ball) { describe(hit, ball.normal); }

[shader("intersection")] void unit_ball() {
  float3 origin = ObjectRayOrigin(), direction = ObjectRayDirection();
  float square = dot(direction, direction), middle = -dot(origin, direction) / square;
  float3 nearest = origin + middle * direction;
  float inside = 1 - dot(nearest, nearest);
  if (inside < 0)
    return;
  float reach = sqrt(inside / square);
  float distance = middle - reach > RayTMin() ? middle - reach : middle + reach;
  Ball ball = { origin + distance * direction };
  ReportHit(distance, 0, ball);
}

[shader("anyhit")] void lattice(inout Surface hit, BuiltInTriangleIntersectionAttributes at) {
  float2 place = (ObjectRayOrigin() + RayTCurrent() * ObjectRayDirection()).xz;
  if (length(frac(2 * place) - 0.5) < 0.41)
    IgnoreHit();
}
