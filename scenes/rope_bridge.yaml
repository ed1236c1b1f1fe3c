# A cart with a motor and sprung wheels drives over hinged planks, until a rusty hinge gives way.
size: [1280, 720]
fps: 60
duration: 8
background: {gradient: ["#8ecae6", "#fdf0d5"]}

vars:
  planks: 14
  # The two ends of the i-th plank, on a parabola.
  a: [$(290 + 50 * i), $(340 + i * (planks - i))]
  b: [$(340 + 50 * i), $(340 + (i + 1) * (planks - i - 1))]
  # The empty bridge pulls with 3,500, and with the cart on it with about 6,000.
  rusty: {keys: [{time: 3.2, value: 20000}, {time: 4.4, value: 4500}]}
  wheel: [$(70 + 84 * i), 312]

objects:
  - {type: polygon, points: [[0, 334], [282, 334], [262, 420], [280, 540], [236, 720], [0, 720]], fill: "#7a6a5c", friction: 1}
  - {type: polygon, points: [[1280, 334], [998, 334], [1022, 440], [1004, 560], [1050, 720], [1280, 720]], fill: "#7a6a5c", friction: 1}
  - {type: box, motion: none, position: [141, 340], size: [284, 13], corner_radius: 6, fill: "#6a994e", repeat: {count: 2, step: [998, 0]}}

  - {type: rod, name: plank, motion: dynamic, repeat: $planks, from: $a, to: $b, radius: 6, density: 2, friction: 1,
     fill: "$(if(i % 2, '#b5793f', '#c98f52'))"}
  - {type: hinge, name: pin, repeat: $(planks - 1), bodies: [plank_$(i), plank_$(i + 1)], position: $b,
     break_force: "$(if(i == 8, rusty, 1e6))", fill: "#4a4038", radius: 4}
  - {type: hinge, bodies: plank_0, position: [290, 340], fill: "#4a4038", radius: 8}
  - {type: hinge, bodies: plank_13, position: [990, 340], fill: "#4a4038", radius: 8}

  - type: group
    name: cart
    motion: dynamic
    position: [112, 262]
    objects:
      - {type: polygon, points: [[-46, -12], [-36, -44], [10, -44], [30, -12]], fill: "#c1272d"}
      - {type: box, size: [128, 28], corner_radius: 9, fill: "#e63946"}
      - {type: polygon, motion: none, points: [[-34, -16], [-28, -37], [6, -37], [19, -16]], fill: "#d7f0fa"}

  # Each wheel turns on a hub, which slides up and down under the cart on a spring.
  - {type: ball, name: hub, repeat: 2, position: $wheel, radius: 8, mass: 0.05, visible: false, ignores: [cart]}
  - {type: slider, repeat: 2, bodies: [hub_$(i), cart], direction: [0, 1], limits: [-14, 6]}
  - {type: spring, repeat: 2, bodies: [hub_$(i), cart], to: "$(wheel - [0, 40])", frequency: 7, damping: 0.8, radius: 7, thickness: 2.5,
     fill: "#555c6b"}
  - {type: ball, name: wheel, repeat: 2, position: $wheel, radius: 22, friction: 1.2, bounce: 0, squash: 0, stretch: 0,
     fill: "#2b2d42", pattern: quarters, pattern_fill: "#4b4f73"}
  - {type: hinge, repeat: 2, bodies: [wheel_$(i), hub_$(i)], motor: {speed: 340, torque: 9000}, fill: "#edf2f4", radius: 7}

  - {type: disturbance, area: [[0, 600], [1280, 720]], water: {density: 2.5, drag: 3}, fill: "#219ebc"}

golden: {frames: [170, 290, last], scale: 0.25}
expect:
  - {value: cart.position.x, time: 3.5, at_least: 500}
  - {value: cart.position.y, until: 3.5, at_most: 380}
  - {value: cart.position.y, time: 7.9, at_least: 540}
