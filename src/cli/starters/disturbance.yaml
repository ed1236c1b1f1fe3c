# Wind blows balls across a pool, where they float or sink
size: [1280, 720]
fps: 60
duration: 6
background: {gradient: ["#fff3dc", "#cfe9ee"]}

vars:
  wind: 400       # try --set vars.wind=-400

objects:
  - {type: ball, name: light, position: [180, 120], radius: 56, density: 0.3, fill: white, pattern: beach}
  - {type: ball, name: middling, position: [400, 60], radius: 44, density: 0.7, fill: tomato, pattern: stripe}
  - {type: ball, name: heavy, position: [620, 160], radius: 36, density: 2.5, fill: slategray, shade: 0.6}

  # A disturbance acts on whatever reaches into its area. See this one with --debug 4.
  - type: disturbance
    name: breeze
    area: [[0, 0], [900, 410]]
    acceleration: [$wind, 0]   # `force` would move the light balls more
    gust: 0.6

  # Objects are drawn in order, so the water comes last to cover what sinks.
  - type: disturbance
    name: pool
    area: [[0, 420], [1280, 720]]
    water: {density: 1, drag: 6}   # bodies of a lower density float
    fill: deepskyblue
