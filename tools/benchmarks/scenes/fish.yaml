# Workload B: 200 outlined fish, 300 px long. With their curves, fins and eyes they have many times the edges.
size: [1920, 1080]
duration: 1
background: "#10141c"
objects:
  - type: chain
    skin: fish
    count: 200
    segments: 12
    spacing: 22
    fills: ["#ff6b6b", "#ffd166", "#06d6a0", "#4cc9f0", "#b388eb"]
    pattern: none
    shade: 0
    stroke: white
    stroke_width: 3
    position: {wander: {}}
