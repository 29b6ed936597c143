// Each form of tree and prop as seen from the side.
// `card` is the position on the billboard, from −1 to 1 across and from 0 to 1 up.

export const SILHOUETTES = `
const int OAK = 0, PINE = 1, BIRCH = 2, PALM = 3, CACTUS = 4, ACACIA = 5, BOULDER = 6, BUSH = 7,
  REED = 8, TUFT = 9, CRYSTAL = 10, STUMP = 11, MARKER = 12;

struct Silhouette {
  float outside;  // roughly a signed distance: above 0 outside the outline
  vec2 normal;    // its components across and up
  bool isTrunk;
};

Silhouette leaves(vec2 at, vec2 seed, bool isTrunk) {
  float turn = atan(at.y, at.x) + seed.x, tuft = sin(7. * turn) * .05 + sin(12. * turn) * .03;
  return Silhouette(length(at) - .92 - tuft, at + .16 * sin(at.yx * 9. + seed), isTrunk);
}

Silhouette pine(vec2 card, vec2 seed) {
  float tier = fract(card.y * 4.5), width = (1. - card.y) * (1.18 - .36 * tier) + .01;
  vec2 normal = vec2(card.x / width * .9, tier - .25);
  float outside = max(abs(card.x) - width, .14 - card.y);
  return Silhouette(outside, normal + .16 * sin(normal.yx * 9. + seed), abs(card.x) < .09 && card.y < .5);
}

// Fronds run straight out from the top of a bent trunk, and then droop.
Silhouette palm(vec2 card, vec2 seed) {
  vec2 at = vec2(card.x, (card.y - .8) * 3.1 + .55 * card.x * card.x);
  float frond = abs(sin(4. * atan(at.y, at.x) + .4 * sin(seed.x)));
  float outside = max(length(at * vec2(1, 1.3)) - (1.05 - .8 * frond), -.35 - at.y);
  float bend = .35 * sin(seed.y) * (.8 - card.y) * (.8 - card.y);
  return Silhouette(outside, vec2(.6 * at.x, .6 - frond), abs(card.x - bend) < .065 && card.y < .8);
}

// A stem, and two arms that turn up at different heights.
Silhouette cactus(vec2 card, vec2 seed) {
  vec2 at = vec2(abs(card.x), card.y * 3.6);
  float elbow = 1.5 + .35 * sign(card.x) * sign(sin(seed.x));
  vec2 fromStem = at - vec2(0, min(at.y, 3.3)), fromArm = at - vec2(.75, clamp(at.y, elbow, elbow + .9));
  vec2 fromElbow = at - vec2(min(at.x, .75), elbow);
  float outside = min(length(fromStem) - .3, min(length(fromArm), length(fromElbow)) - .21);
  return Silhouette(outside, vec2(3. * (at.x < .45 ? fromStem.x : fromArm.x) * sign(card.x), .2), false);
}

// A few flat faces.
Silhouette boulder(vec2 card, vec2 seed) {
  float side = .9, turn = atan(card.y, card.x) + seed.x, face = (floor(turn / side) + .5) * side - seed.x;
  vec2 facing = vec2(cos(face), sin(face));
  float reach = dot(card, facing) / (.8 + .08 * sin(seed.y + 5. * face));
  return Silhouette(reach - 1., reach > .55 ? .8 * facing : vec2(0, .25), false);
}

// Blades that fan out from the foot and taper.
Silhouette blades(vec2 card, vec2 seed, float splay) {
  float across = 4.5 * card.x / mix(1. - splay, 1., card.y), blade = round(across);
  float top = .78 + .22 * sin(2.4 * blade + seed.x);
  float outside = max(abs(across - blade) - .55 * (1. - card.y / top), abs(blade) - 4.);
  return Silhouette(outside, vec2(.15 * blade, .5), false);
}

Silhouette silhouette(int form, vec2 card, vec2 seed) {
  float x = abs(card.x);
  switch (form) {
    case PINE: return pine(card, seed);
    case PALM: return palm(card, seed);
    case CACTUS: return cactus(card, seed);
    case ACACIA:
      return leaves(vec2(card.x, (card.y - .82) / .18), seed, abs(x - .8 * max(card.y - .3, 0.)) < .045 && card.y < .8);
    case BOULDER: return boulder(card, seed);
    case BUSH: return leaves(vec2(card.x, (card.y - .35) / .65), seed, false);
    case REED: return blades(card, seed, .35);
    case TUFT: return blades(card, seed, .75);
    case CRYSTAL:
      return Silhouette(x - min(.45 + .8 * card.y, 2.5 * (1. - card.y)), vec2(.7 * sign(card.x), .6 * step(.62, card.y)), false);
    case STUMP:
      return Silhouette(x - .68 - .3 * pow(1. - card.y, 4.), card.y > .8 ? vec2(0, .95) : vec2(card.x, -.2), false);
    case MARKER:
      vec2 ball = vec2(card.x, (card.y - .667) * 3.);
      return Silhouette(min(length(ball) - 1., max(x - 1.73 * card.y, card.y - .5)), .7 * ball, false);
  }
  return leaves(vec2(card.x, (card.y - .61) / .39), seed, x < .09 && card.y < .5);
}
`
