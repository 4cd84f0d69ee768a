# A first run that needs no network: both kinds of reducer on data that ships with the packages.
name: quickstart
datasets: [chen-example, sklearn-iris, sklearn-wine, sklearn-breast-cancer]
algorithms: [PRRA, QPRRA, FHARA, FARABC, ONEPASS]
preprocess: {bins: 5}  # for the tolerance reducers; the others measure distance on the numbers
delta: 0.1
repeats: 3
