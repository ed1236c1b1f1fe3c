# Marbles pour down ramps and into a turning paddle
size: [1280, 720]
fps: 60
duration: 9
background: "#14182b"

objects:
  # A rod is a bar with round ends.
  - {type: rod, from: [120, 150], to: [720, 250], radius: 10}
  - {type: rod, from: [1270, 210], to: [560, 410], radius: 10}

  - type: rod
    name: paddle
    from: [270, 570]
    to: [530, 570]
    radius: 12
    angular_velocity: -140   # a static body keeps its speed, whatever hits it
    fill: white

  - type: ball
    name: marbles
    count: 70                # one object, many balls
    rate: 20                 # a second; without it they are all there at once
    area: [[160, 20], [360, 100]]
    velocity: [200, 0]
    radius: {min: 10, max: 18}
    bounce: 0.4
    friction: 0
    palette: ["#ff6b6b", "#ffd166", "#06d6a0", "#4cc9f0"]
