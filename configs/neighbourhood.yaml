# Peng, Liu and Ji, "A positive region computation of neighborhood rough set based on category of
# samples". The last split is the whole table, which is what the paper reports.
name: neighbourhood
datasets:
  [zoo, iris, wine, sonar, ionosphere, libras, wdbc, credit-approval, german, cmc, segmentation, abalone]
algorithms: [F2HARNRS, FHARA, FARABC]
preprocess: {normalize: minmax}
protocol: {kind: growing, splits: 10}
delta: {random: [0, 0.2]}
seeds: [0]
repeats: 10
