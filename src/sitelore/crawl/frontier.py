from sitelore.pipeline.frontier import Frontier as Frontier
