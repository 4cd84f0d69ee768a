# Dong, Wang, Zhang, Wang and Yang, on local multi-constraint attribute reduction. Seeds and Wine
# are the paper's; its four other data sets are not known, so four of the same size stand in.
name: local
datasets: [seeds, wine, iris, ecoli, glass, parkinsons]
algorithms: [AQR, LAQR, LMCR]
preprocess: {normalize: minmax}
# The paper scales the whole table before it makes the folds.
protocol: {kind: cross-validation, folds: 5, scale: once}
delta: [0.03, 0.06, 0.09, 0.12, 0.15, 0.18, 0.21, 0.24, 0.27, 0.30]
seeds: [0]
repeats: 10
