# A flag of cloth flies in a gusty wind, in 3D
dimensions: 3           # y is up
size: [1280, 720]
duration: 5
warmup: 1               # simulated before the first frame, so it is already flying
background: {gradient: ["#3f8fe0", "#cfe9fb"]}
floor: none
light: {model: studio}  # `simple` is plainer and faster
camera: {position: [210, 400, 620], target: [130, 455, 0], fov: 32}

objects:
  - {type: rod, name: pole, from: [-6, 0, 0], to: [-6, 575, 0], radius: 5, fill: silver, metal: 1, motion: none}

  - type: gel
    name: flag
    lattice: [21, 13]   # two counts make a cloth, and three a solid
    spacing: 15
    position: [150, 470, 0]
    pin: [left]         # these points stay put
    stiffness: 12
    fill: {gradient: ["#ff4d5e", "#ffc53d"], angle: 0}
    # image: logo.png   # a picture covers it instead

  - {type: disturbance, name: wind, acceleration: [2600, 0, 0], gust: 0.4, drag: 2}
  # A cross wind near the pole starts the ripples.
  - type: disturbance
    area: [[0, 0, -200], [130, 700, 200]]
    acceleration: {keys: [{time: 0, value: [0, 0, 4000]}, {time: 0.35, value: [0, 0, -4000], ease: in_out}],
                   repeat: mirror}
