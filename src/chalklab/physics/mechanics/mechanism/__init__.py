"""Bodies that are joined, hung and stacked, with every force between them solved for.

A rod, a string or a floor has no force law. It pulls or pushes just as hard as it must. So we write
Newton's second law for every body, add an equation for each such constraint, and solve them all
together, as a student does (College Physics 2e §4.7). Read the modules in this order:

    poses        where the bodies are, and how any point of one moves
    links        the equation of a rod, a pin and a string
    touching     the equations of two shapes that touch
    reactions    solving for the accelerations and the forces
    pivoting     deciding what is pressed or lifted, stuck or sliding, taut or slack
    impacts      the same for a blow
    guards       noticing the moment at which that decision stops holding
    projection   putting the bodies back on their constraints after a step
    transitions  deciding again
    world        all of it as a flow, which any integrator can step
"""
