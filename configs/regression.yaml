# For `rsreduce regress`. It needs no network, and its tables are large enough to time steadily.
name: regression
datasets: [sklearn-breast-cancer, sklearn-digits]
algorithms: [PRRA, QPRRA, IRA, SRA, F2HARNRS, FHARA, FARABC, ONEPASS, AQR, LAQR, LMCR]
preprocess: {bins: 4, union: 0.1}
delta: 0.15
repeats: 3
