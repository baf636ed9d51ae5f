package org.stridelab.runtime.scenery;

import java.util.Random;
import org.joml.Vector3fc;
import org.stridelab.runtime.scene.Colours;
import org.stridelab.runtime.scene.ShapeBuilder;

/** Trees, bushes, rocks and flowers. They stand thickest beside the road, where they give the most optic flow. */
record Plants(Terrain terrain, Tiles tiles, Random chance) {
    private static final int[] CROWNS = {0x4FA845, 0x6DBB4A, 0x3F9B4B, 0x86C24C, 0x58B356, 0x4FA845, 0xF0B23E, 0xF2A7C0
    };
    private static final int[] FLOWERS = {0xFFFFFF, 0xFFD84A, 0xF56B6B, 0xB58CF0};
    private static final int BARK = 0x8A6242;
    private static final double CROWN_ROOM_M = 4.5;
    private static final double DETAILED_WITHIN_M = 45;
    /** Beyond this many cells, the distant woods are thinned so that a long course fits in memory. */
    private static final double FULL_CELLS = 20_000;

    void addWoods(boolean detailed) {
        double distantShare =
                Math.min(detailed ? 1 : 0.3, FULL_CELLS / terrain.cells().size());
        for (Tiles.Cell cell : terrain.cells()) {
            double x = (cell.column() + between(0.15, 0.85)) * Terrain.CELL_M;
            double z = (cell.row() + between(0.15, 0.85)) * Terrain.CELL_M;
            double clearanceM = terrain.clearanceM(x, z);
            double woods = Noise.ramp(0.45, 0.75, Noise.smooth(x / 55 + 20, z / 55));
            boolean near = clearanceM < DETAILED_WITHIN_M;
            double density =
                    near ? (clearanceM < 14 ? 0.3 : 0.08) + 0.25 * woods : (0.015 + 0.2 * woods) * distantShare;
            if (clearanceM < CROWN_ROOM_M
                    || clearanceM > 190
                    || chance.nextDouble() > density
                    || !terrain.isDry(x, z)) {
                continue;
            }
            if (chance.nextDouble() < (near ? 0.3 + 0.4 * woods : 0.85)) {
                addFir(x, z, near && detailed);
            } else {
                addBroadleaf(x, z, near && detailed);
            }
        }
    }

    /** Sows one small thing at a point, if there is room. */
    void sow(double x, double z) {
        double clearanceM = terrain.clearanceM(x, z);
        if (clearanceM < 0.4 || !terrain.isDry(x, z)) {
            return;
        }
        double kind = chance.nextDouble();
        if (kind < 0.13 && clearanceM > 1.5) {
            ShapeBuilder bush = rootedAt(x, z, between(0.55, 1));
            bush.colour(CROWNS[chance.nextInt(5)]).ball(5);
        } else if (kind < 0.2 && clearanceM > 1) {
            ShapeBuilder rock = rootedAt(x, z, between(0.25, 0.7));
            rock.colour(Colours.shade(0xA9ADB3, between(-0.1, 0.15))).ball(4);
        } else if (kind < 0.5) {
            ShapeBuilder flower = rootedAt(x, z, between(0.8, 1.3));
            flower.colour(0x4C9A40).lathe(3, 0.025, -0.05, 0, 0.4);
            flower.colour(FLOWERS[chance.nextInt(FLOWERS.length)], 0.45).lathe(4, 0, 0.3, 0.09, 0.39, 0, 0.43);
        } else {
            addTuft(rootedAt(x, z, between(0.7, 1.3)));
        }
    }

    double between(double least, double most) {
        return least + (most - least) * chance.nextDouble();
    }

    private void addTuft(ShapeBuilder tuft) {
        tuft.colour(Colours.shade(0x62B048, between(-0.12, 0.08)), 0.3);
        for (int blade = -1; blade <= 1; blade++) {
            Vector3fc left = ShapeBuilder.point(blade * 0.06 - 0.05, -0.05, blade * 0.04);
            Vector3fc right = ShapeBuilder.point(blade * 0.06 + 0.05, -0.05, -blade * 0.04);
            Vector3fc tip = ShapeBuilder.point(blade * 0.2, blade == 0 ? 0.45 : 0.33, blade == 0 ? 0.1 : -0.05);
            tuft.triangle(left, right, tip).triangle(right, left, tip);
        }
    }

    private void addFir(double x, double z, boolean detailed) {
        ShapeBuilder fir = rootedAt(x, z, between(0.8, 1.35));
        int green = Colours.mix(0x2C7D4F, 0x47995A, chance.nextDouble());
        if (!detailed) {
            fir.colour(green).lathe(5, 2.4, -0.5, 0, 8.5);
            return;
        }
        fir.colour(BARK).lathe(4, 0.33, -1, 0.24, 1.7);
        fir.colour(green).lathe(6, 0, 1.7, 2.2, 1.4, 0.9, 4.1);
        fir.colour(Colours.shade(green, 0.05)).lathe(6, 0, 3.9, 1.7, 3.7, 0.5, 6.1);
        fir.colour(Colours.shade(green, 0.1)).lathe(6, 0, 5.9, 1.15, 5.7, 0, 8.4);
    }

    private void addBroadleaf(double x, double z, boolean detailed) {
        double size = between(0.8, 1.25);
        int leaves = CROWNS[chance.nextInt(CROWNS.length)];
        ShapeBuilder tree = rootedAt(x, z, size);
        tree.colour(BARK).lathe(4, 0.38, -1, 0.2, 3.4);
        addBall(x, z, 4.6 * size, 2.3 * size, leaves);
        if (detailed) {
            double angle = between(0, 2 * Math.PI);
            double outM = 1.5 * size;
            addBall(
                    x + outM * Math.cos(angle),
                    z + outM * Math.sin(angle),
                    3.6 * size,
                    1.4 * size,
                    Colours.shade(leaves, 0.08));
        }
    }

    private void addBall(double x, double z, double aboveM, double radiusM, int colour) {
        ShapeBuilder ball = tiles.near(x, z);
        ball.place()
                .translate((float) x, (float) (terrain.heightAt(x, z) + aboveM), (float) z)
                .rotateYXZ((float) between(0, 6), (float) between(-0.3, 0.3), 0)
                .scale((float) radiusM);
        ball.colour(colour, 0.1).ball(6);
    }

    private ShapeBuilder rootedAt(double x, double z, double size) {
        ShapeBuilder plant = tiles.near(x, z);
        plant.place()
                .translate((float) x, (float) terrain.heightAt(x, z), (float) z)
                .rotateY((float) between(0, 2 * Math.PI))
                .scale((float) size);
        return plant;
    }
}
