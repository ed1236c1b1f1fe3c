# A school of fish that wander, in a clip that loops
size: [1280, 720]
fps: 50
duration: 10
warmup: 10        # one lap is simulated first, so the tails are already in place at frame 0
seed: 1           # another seed gives other routes
background: {radial: ["#1f7a8c", "#0b3142"], radius: 0.7}

objects:
  - type: chain
    name: fish
    skin: fish    # also snake, lizard, line or dots
    count: 5
    segments: 14  # joints, each of which follows the one before
    spacing: 14   # px between them
    fills: ["#ff7b39", "#fff4e6", "#ffc53d"]
    # Only the head is steered. A period as long as the clip closes the loop.
    position: {wander: {area: [[140, 120], [1140, 600]], speed: 170, period: 10}}
