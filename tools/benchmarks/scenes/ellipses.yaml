# Workload A: 10,000 half-transparent ellipses. A crowd does not overlap itself, so there are ten.
size: [1920, 1080]
duration: 1
background: "#10141c"
vars:
  crowd: &crowd
    type: ball
    motion: none
    count: 1000
    radius: {min: 4, max: 20}
    spray: 60
    stretch: 12
    palette: ["#ff6b6b80", "#ffd16680", "#06d6a080", "#4cc9f080", "#b388eb80"]
objects:
  - *crowd
  - *crowd
  - *crowd
  - *crowd
  - *crowd
  - *crowd
  - *crowd
  - *crowd
  - *crowd
  - *crowd
