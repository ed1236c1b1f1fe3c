# What all of a brand's clips share. A scene that includes this file may override any of it.
size: [1280, 720]
fps: 60
background: {gradient: ["#20265c", "#6b3f94"]}

vars:
  brand: {paper: "#151838", ink: "#e8e9ff", heading: 104, body: 40}

objects:
  - {type: box, name: stage, position: [$(width / 2), $(height - 20)], size: [$width, 40], fill: $(brand.paper)}
