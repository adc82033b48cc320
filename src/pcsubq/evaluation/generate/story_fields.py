"""Small causal systems that common sense agrees with, from which stories take their variables.

They are model-written and illustrate; none is a finding. In each, a line reads "cause: its direct
effects". Every name takes a singular verb.
"""

from pcsubq.causal.graphs.graph import Graph

_FIELDS = {
    "health": """
        age: blood pressure, bone loss
        salt intake: blood pressure
        exercise: body weight, blood pressure
        sugar intake: body weight, tooth decay
        body weight: blood pressure, knee pain
        blood pressure: stroke risk
    """,
    "farming": """
        rainfall: soil moisture
        irrigation: soil moisture, water cost
        soil moisture: plant growth
        fertiliser use: plant growth, river pollution
        plant growth: crop yield
        pest damage: crop yield
        crop yield: farm income
    """,
    "education": """
        family income: private tutoring
        teacher skill: subject knowledge
        private tutoring: subject knowledge
        study time: subject knowledge
        subject knowledge: exam score, quiz score
        test anxiety: exam score
        exam score: university admission
    """,
    "transport": """
        snowfall: road ice, school closure
        road ice: accident rate
        drunk driving: accident rate
        accident rate: congestion, ambulance demand
        road construction: congestion
        congestion: travel time, exhaust pollution
    """,
    "retail": """
        marketing budget: advertising
        advertising: brand awareness
        brand awareness: store traffic
        parking space: store traffic
        store traffic: sales volume, queue length
        shelf price: sales volume
        sales volume: revenue
    """,
    "software": """
        user traffic: server load
        cache size: server load, memory use
        server load: response time, power draw
        network delay: response time
        response time: user frustration
        bug count: user frustration
        user frustration: cancellation rate
    """,
    "ecology": """
        farm runoff: nitrate level
        sewage discharge: nitrate level, bacteria count
        nitrate level: algae growth
        sunlight: algae growth
        algae growth: oxygen depletion, water cloudiness
        oxygen depletion: fish mortality
    """,
    "manufacturing": """
        machine age: tool wear
        maintenance: tool wear
        tool wear: vibration, defect rate
        operator skill: defect rate
        vibration: factory noise
        defect rate: scrap cost, customer dissatisfaction
    """,
    "sleep": """
        caffeine intake: sleep quality, heart rate
        street noise: sleep quality
        workload: stress
        stress: sleep quality, heart rate
        sleep quality: daytime fatigue
        daytime fatigue: error rate, reaction time
    """,
    "housing": """
        job growth: migration
        migration: housing demand, school enrolment
        mortgage rate: housing demand
        housing demand: house price
        land scarcity: house price
        house price: property tax, household debt
    """,
    "energy": """
        outdoor temperature: heat loss
        wall insulation: heat loss
        heat loss: gas consumption
        boiler efficiency: gas consumption
        gas consumption: heating bill, carbon footprint
        gas price: heating bill
    """,
    "sport": """
        training volume: fitness, muscle soreness
        diet quality: fitness
        fitness: running speed, resting pulse
        headwind: running speed
        running speed: race rank
        race rank: prize money
    """,
    "epidemiology": """
        crowding: virus exposure
        mask use: virus exposure
        virus exposure: infection
        vaccination: infection, arm soreness
        infection: fever, coughing
        fever: sick leave
    """,
    "hydrology": """
        winter snowfall: snow depth
        snow depth: meltwater, avalanche risk
        spring warmth: meltwater
        meltwater: river level
        storm rainfall: river level
        river level: flood damage
        flood damage: insurance payout
    """,
    "forestry": """
        drought: vegetation dryness, reservoir level
        vegetation dryness: wildfire area
        lightning: wildfire area, thunder
        wildfire area: smoke, habitat loss
        smoke: asthma rate, visibility
    """,
    "workplace": """
        salary: job satisfaction
        manager support: job satisfaction
        commute length: job satisfaction, fuel spending
        job satisfaction: staff turnover
        rival hiring: staff turnover
        staff turnover: recruitment cost, project delay
    """,
    "baking": """
        yeast amount: dough rise
        kitchen warmth: dough rise
        dough rise: loaf volume, crumb softness
        oven temperature: crust colour, electricity use
        baking time: crust colour, electricity use
        crumb softness: taste rating
        crust colour: taste rating
    """,
    "aviation": """
        fog: runway capacity
        runway repair: runway capacity
        runway capacity: departure delay
        crew shortage: departure delay
        departure delay: arrival delay, gate crowding
        arrival delay: passenger anger, compensation cost
    """,
    "skin": """
        cloud cover: ultraviolet level
        altitude: ultraviolet level, air pressure
        ultraviolet level: sunburn
        sunscreen use: sunburn
        sunburn: skin pain, skin peeling
        skin pain: painkiller use
    """,
    "fishing": """
        fuel subsidy: fleet size
        fleet size: fishing effort, harbour traffic
        fishing quota: fishing effort
        fishing effort: catch size, seabed damage
        fish abundance: catch size
        catch size: cannery output
    """,
}


def _graph(text: str) -> Graph:
    lines = (line.strip().split(": ") for line in text.strip().splitlines())
    arrows = tuple((cause, effect) for cause, effects in lines for effect in effects.split(", "))
    return Graph(tuple(dict.fromkeys(name for arrow in arrows for name in arrow)), arrows)


FIELDS = {field: _graph(text) for field, text in _FIELDS.items()}
