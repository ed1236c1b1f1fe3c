# Boulders roll over soft hills made from the seed
size: [1280, 720]
duration: 5
seed: 3               # another seed gives other hills
background: {gradient: ["#6db7f2", "#e3f3fb"]}

objects:
  - type: gel
    name: ground
    shape: {hills: {size: [1280, 360], height: 160, caves: 2}}
    look: soil        # strata, pebbles and grass
    spacing: 24
    stiffness: 20
    pin: [bottom, left, right]
    settle: true      # it starts at rest under its own weight

  - type: ball
    name: boulders
    count: 6
    rate: 3
    area: [[200, 40], [1080, 160]]
    radius: {min: 24, max: 44}
    density: 3
    bounce: 0.2
    fill: "#8b93a7"
    shade: 0.7
